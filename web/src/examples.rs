//! The problems that the empty page offers to show.

use vmsslint_api::File;

use crate::document::PASTE;
use crate::workspace::Workspace;

#[derive(PartialEq)]
pub struct Problem {
    /// Names in these texts stand between backticks.
    pub title: &'static str,
    pub outcome: &'static str,
    pub samples: &'static [Sample],
}

#[derive(PartialEq)]
pub struct Sample {
    pub label: &'static str,
    /// Its name in `web/examples`.
    pub file: &'static str,
    /// For a comparison: a piece of the text, and what the change makes of it.
    change: Option<(&'static str, &'static str)>,
}

pub const PROBLEMS: [Problem; 9] = [
    Problem {
        title: "Rolling upgrades with no health signal",
        outcome: "A health extension in a separate resource is created too late.",
        samples: &[
            Sample::new("Terraform", "rolling.tf"),
            Sample::new("Bicep", "rolling.bicep"),
            Sample::new("ARM", "rolling.json"),
        ],
    },
    Problem {
        title: "Flexible with autoscale",
        outcome: "The next apply takes back what autoscale did.",
        samples: &[Sample::new("Terraform", "flexible.tf")],
    },
    Problem {
        title: "A pool of pipeline agents",
        outcome: "Azure Pipelines needs settings that are not the defaults.",
        samples: &[Sample::new("Terraform", "agent-pool.tf")],
    },
    Problem {
        title: "A new version of a gallery image",
        outcome: "See how it rolls out, batch by batch.",
        samples: &[Sample::compare("gallery.tf", "\"1.4.0\"", "\"1.5.0\"")],
    },
    Problem {
        title: "A specialized image with an OS profile",
        outcome: "“Parameter 'osProfile' is not allowed.”",
        samples: &[
            Sample::new("Terraform", "specialized.tf"),
            Sample::new("ARM", "specialized.json"),
        ],
    },
    Problem {
        title: "A custom VHD with `vhd_containers`",
        outcome: "Azure accepts one or the other, but not both.",
        samples: &[Sample::new("Terraform", "vhd.tf"), Sample::new("ARM", "vhd.json")],
    },
    Problem {
        title: "`custom_data` on a running scale set",
        outcome: "A one-line edit can reimage every instance.",
        samples: &[
            Sample::new("Terraform", "custom-data.tf"),
            Sample::new("ARM", "custom-data.json"),
            Sample::compare("reimage.tf", "[nginx]", "[nginx, jq]"),
        ],
    },
    Problem {
        title: "A disk change on an old provider",
        outcome: "“Required parameter 'imageReference' is missing.”",
        samples: &[
            Sample::new("Terraform", "old-provider.tf"),
            Sample::compare("old-provider.tf", "= 64", "= 128"),
        ],
    },
    Problem {
        title: "An error from a failed deployment",
        outcome: "Paste the message to learn what caused it.",
        samples: &[Sample::new("Message", "error.txt")],
    },
];

impl Sample {
    const fn new(label: &'static str, file: &'static str) -> Self {
        Self { label, file, change: None }
    }

    const fn compare(file: &'static str, from: &'static str, to: &'static str) -> Self {
        Self { label: "Compare", file, change: Some((from, to)) }
    }

    pub fn workspace(&self, text: &str) -> Workspace {
        let written = [File::new(PASTE, text)];
        let Some((from, to)) = self.change else { return Workspace::borrow(&written, &[]) };
        Workspace::borrow(&[File::new(PASTE, text.replace(from, to))], &written)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diff::changed_lines;

    fn text_of(sample: &Sample) -> String {
        std::fs::read_to_string(format!("examples/{}", sample.file)).unwrap()
    }

    #[test]
    fn each_comparison_changes_one_line() {
        let samples = PROBLEMS.iter().flat_map(|problem| problem.samples);
        let changed: Vec<_> = samples
            .map(|sample| sample.workspace(&text_of(sample)))
            .filter(|workspace| workspace.comparing)
            .map(|it| changed_lines(&it.before.active().text, &it.after.active().text).1.len())
            .collect();
        assert_eq!(changed, [1, 1, 1]);
    }
}
