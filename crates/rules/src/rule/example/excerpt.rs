//! An example's own lines, without the valid scale set that they are laid over.

use vmsslint_source::json;

use super::{Base, Sketch, arm, dedented};

impl Sketch<'_> {
    /// In Markdown.
    pub fn excerpt(&self) -> String {
        let Some(before) = self.before else { return self.state() };
        format!("**Before.** {}\n**After.** {}", before.state(), self.state())
    }

    fn state(&self) -> String {
        let subject = match self.base {
            Base::File(name) => {
                let language = if name.ends_with(".json") { "json" } else { "hcl" };
                return fenced(&format!("`{name}`"), language, &dedented(self.text));
            }
            Base::Arm => return self.template("Linux"),
            Base::ArmWindows => return self.template("Windows"),
            Base::ArmFlexible => return self.template("Flexible"),
            Base::Linux => "linux_",
            Base::Windows => "windows_",
            Base::Orchestrated => "orchestrated_",
            Base::Legacy => "",
        };
        let mut subject = format!("`azurerm_{subject}virtual_machine_scale_set`");
        if self.provider != Self::fails(self.base, "").provider {
            subject += &format!(" with azurerm `{}`", self.provider);
        }
        let removal = |line: &str| match line.strip_suffix(" = null") {
            Some(name) if !name.starts_with(' ') => format!("# without {}\n", name.trim_end()),
            _ => format!("{line}\n"),
        };
        let own: String = dedented(self.text).lines().map(removal).collect();
        within(&subject, "hcl", &own) + &more("Beside it", "hcl", &dedented(self.beside))
    }

    fn template(&self, kind: &str) -> String {
        let pretty = |open: char, text: &str, close: char| match text.trim() {
            "" => String::new(),
            _ => {
                json::pretty(&arm::parsed(&format!("{open}{text}{close}"))).unwrap_or_default()
                    + "\n"
            }
        };
        within(&format!("template's {kind} scale set"), "json", &pretty('{', self.text, '}'))
            + &more("Other resources", "json", &pretty('[', self.beside, ']'))
            + &more("Parameters", "json", &pretty('{', self.declared, '}'))
            + &more("Values in the parameter file", "json", &pretty('{', self.given, '}'))
    }
}

fn within(subject: &str, language: &str, text: &str) -> String {
    if text.is_empty() {
        return format!("A plain {subject}.\n");
    }
    fenced(&format!("In the {subject}"), language, text)
}

fn more(caption: &str, language: &str, text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("\n{}", fenced(caption, language, text)) }
}

fn fenced(caption: &str, language: &str, text: &str) -> String {
    format!("{caption}:\n\n```{language}\n{text}```\n")
}
