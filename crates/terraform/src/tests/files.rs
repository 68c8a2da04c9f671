//! Files and rendered documents. The texts that are expected are those of Terraform 1.15, with
//! the providers cloudinit 2.4 and template 2.2.

use vmsslint_source::Encoding;

use super::*;

fn with_files(expression: &str) -> Reading {
    let text = module_with("locals {\n  dir = \"${path.module}/c\"\n}", expression);
    let data = [("a/c/x.yaml", "k: [1] # one\n"), ("a/c/d/y.yaml", "k: ["), ("z.txt", "z")];
    project(&[&[("a/main.tf", &*text)], &data[..]].concat())
}

#[test]
fn a_path_may_be_computed_or_start_at_the_working_directory() {
    for (expression, expected) in [
        (r#"file("${local.dir}/../../z.txt")"#, "'z'"),
        (r#"file("${path.cwd}/../z.txt")"#, "'z'"),
        (r#"file(abspath("${local.dir}/../../z.txt"))"#, "'z'"),
        (r#"file("${abspath(path.root)}/../z.txt")"#, "'z'"),
        (r#"file("${path.cwd}z.txt")"#, "!path.cwd"),
        (r#"fileset(local.dir, "*.yaml")"#, "['x.yaml']"),
        (r#"fileset(path.cwd, "c/**/*.yaml")"#, "['c/d/y.yaml', 'c/x.yaml']"),
        (r#"fileset(".", "../*.txt")"#, "['../z.txt']"),
        (r#"fileset(".", "*.txt")"#, "!the files *.txt"),
    ] {
        assert_eq!(show(with_files(expression).v()), expected, "{expression}");
    }
}

#[test]
fn what_is_decoded_from_a_file_is_written_in_it() {
    let reading = with_files(r#"yamldecode(file("c/x.yaml")).k"#);
    assert_eq!(reading.root_text(reading.v()), "k: [1]");
    let computed = r#"yamldecode(" ${file("c/x.yaml")}").k"#;
    let reading = with_files(computed);
    assert_eq!(reading.root_text(reading.v()), format!("v = {computed}"));
}

#[test]
fn a_file_that_is_missing_or_broken_is_noted_unless_it_is_a_key() {
    for (expression, is_noted) in [
        (r#"yamldecode(file("c/d/y.yaml"))"#, true),
        (r#"templatefile("init.sh", {})"#, true),
        (r#"fileset("e", "*")"#, true),
        (r#"file("~/.ssh/id_rsa.pub")"#, false),
        (r#"fileexists("init.sh")"#, false),
    ] {
        let reading = with_files(expression);
        assert!(!reading.v().is_known());
        assert_eq!(reading.problems() == [ProblemKind::MissingFile], is_noted, "{expression}");
    }
}

#[test]
fn cloud_init_parts_become_a_mime_document() {
    let rendered = |kind: &str, settings: &str| {
        let block = format!(
            r##"data "{kind}" "a" {{
              {settings}
              part {{ content = "#cloud-config\n" }}
              part {{
                content      = "x"
                content_type = "text/x-shellscript"
                filename     = "a.sh"
                merge_type   = "list(append)"
              }}
            }}"##
        );
        value_of(&block, &format!("data.{kind}.a.rendered"))
    };
    let document = "Content-Type: multipart/mixed; boundary=\"MIMEBOUNDARY\"\n\
        MIME-Version: 1.0\r\n\r\n--MIMEBOUNDARY\r\nContent-Transfer-Encoding: 7bit\r\n\
        Content-Type: text/plain\r\nMime-Version: 1.0\r\n\r\n#cloud-config\n\r\n--MIMEBOUNDARY\r\n\
        Content-Disposition: attachment; filename=\"a.sh\"\r\nContent-Transfer-Encoding: 7bit\r\n\
        Content-Type: text/x-shellscript\r\nMime-Version: 1.0\r\nX-Merge-Type: list(append)\r\n\
        \r\nx\r\n--MIMEBOUNDARY--\r\n";
    for kind in ["cloudinit_config", "template_cloudinit_config"] {
        assert_eq!(rendered(kind, "gzip = false\nbase64_encode = false").as_str(), Some(document));
        for (settings, encoding) in [("gzip = false", Encoding::Base64), ("", Encoding::GzipBase64)]
        {
            let encoded = rendered(kind, settings).encodes.unwrap();
            assert_eq!((encoded.encoding, encoded.value.as_str()), (encoding, Some(document)));
        }
        assert!(rendered(kind, "gzip = var.zip").encodes.is_none());
    }
}

#[test]
fn a_template_file_takes_its_variables_as_strings() {
    let block = r#"data "template_file" "a" {
      count    = 2
      template = "$${a + 1} %%{ if b == true }yes%%{ else }no%%{ endif }"
      vars     = { a = count.index, b = true }
    }"#;
    assert_values(block, &[("data.template_file.a[*].rendered", "['1 no', '2 no']")]);
}
