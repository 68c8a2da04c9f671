use fastrand::Rng;
use vmsslint_core::File;

/// Neither a directive nor a hint, and full of what could mislead a scanner.
pub(crate) const COMMENT: &str = "né 😀 \"it's { [ ${ <<X";

/// The file with other indentation, spacing and line ends, and perhaps comments and a byte order
/// mark.
pub(crate) fn laid_out(file: &File, random: &mut Rng) -> File {
    let (is_json, is_bicep) = (file.name.ends_with(".json"), file.name.contains(".bicep"));
    // Terraform's JSON and a plan allow no comments.
    let is_strict = file.name.ends_with(".tf.json") || file.text.contains("\"format_version\"");
    let indent = random.choice(["", " ", "  ", "    ", "\t"]).unwrap();
    let gap = random.choice(["", " ", "   "]).unwrap();
    let comments = !is_strict && random.bool();
    let mut text = String::new();
    let mut heredoc: Option<&str> = None;
    for line in file.text.lines() {
        let code = line.trim_start();
        if let Some(marker) = heredoc {
            heredoc = heredoc.filter(|_| code != marker);
            text += &format!("{line}\n");
            continue;
        }
        heredoc = line.rsplit_once("<<").map(|(_, marker)| marker.trim_start_matches('-'));
        let indentation = indent.repeat((line.len() - code.len()) / 2);
        if comments && random.u8(..8) == 0 {
            text += &format!("\n{indentation}{}\n", comment(is_json || is_bicep, random));
        }
        text += &format!("{indentation}{}", spaced(code, is_json || is_bicep, gap));
        let has_comment = code.contains('#') || code.contains("//") || code.contains("/*");
        if comments && heredoc.is_none() && !has_comment && random.u8(..8) == 0 {
            text += &format!(" {}", comment(is_json || is_bicep, random));
        }
        text.push('\n');
    }
    if is_json && !comments && !file.text.contains("// ") && random.u8(..3) == 0 {
        text = text.replace('\n', "");
    }
    if random.bool() {
        text = text.replace('\n', "\r\n");
    }
    File::new(&file.name, if random.u8(..4) == 0 { format!("\u{feff}{text}") } else { text })
}

fn comment(lacks_hash: bool, random: &mut Rng) -> String {
    match random.u8(..3) {
        0 => format!("/* {COMMENT} */"),
        1 if !lacks_hash => format!("# {COMMENT}"),
        _ => format!("// {COMMENT}"),
    }
}

/// The line with other space around the sign after its name.
fn spaced(code: &str, has_colon: bool, gap: &str) -> String {
    let (sign, bare) = if has_colon { (": ", ":") } else { (" = ", "=") };
    match code.split_once(sign) {
        Some((name, value)) if !name.trim_end().contains([' ', '\'']) => {
            format!("{}{gap}{bare}{gap}{value}", name.trim_end())
        }
        _ => code.to_owned(),
    }
}
