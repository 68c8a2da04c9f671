//! The report for a person at a terminal: each finding on its source, then a summary.

use annotate_snippets::{Group, Level, Renderer};
use vmsslint_core::{Finding, Report, Request, Severity, Stage};

use super::detail::Detail;
use super::escape::visible;
use super::excerpt::Excerpts;
use super::repeats::fold;
use super::summary::summary;
use super::wrap::wrap;

pub(crate) fn render(report: &Report, requests: &[&Request], detail: Detail) -> String {
    let (shown, repeats) = fold(report, detail);
    let excerpts = Excerpts::new(requests, &shown, &report.inputs);
    let renderer = Renderer::styled();
    let rendered =
        shown.iter().map(|finding| renderer.render(&[group(finding, &excerpts)]) + "\n\n");
    rendered.collect::<String>() + &repeats + &summary(report, detail)
}

fn group(finding: &Finding, excerpts: &Excerpts) -> Group<'static> {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        other => Level::INFO.with_name(other.name()),
    };
    let remarks = (remarks(finding).into_iter())
        .map(|(label, text)| Level::NOTE.with_name(label).message(wrap(&text, "")));
    let title = level.primary_title(visible(&finding.message)).id(finding.rule.clone());
    title.elements(excerpts.of(finding)).elements(remarks)
}

/// What is said below the source, each with its label.
pub(super) fn remarks(finding: &Finding) -> Vec<(&'static str, String)> {
    let mut remarks = Vec::new();
    remarks.extend(finding.resource.clone().map(|resource| ("resource", resource)));
    if !finding.environments.is_empty() {
        remarks.push(("with", finding.environments.join(", ")));
    }
    if finding.stage != Stage::Parse && finding.severity != Severity::Advice {
        remarks.push(("happens", finding.stage.when().to_owned()));
    }
    if !finding.help.is_empty() {
        remarks.push(("help", finding.help.clone()));
    }
    if let Some(question) = &finding.question {
        let flags = question
            .options
            .iter()
            .map(|answer| format!("--assume '{}={answer}'", question.key.replace('\'', r"'\''")));
        remarks.extend(flags.map(|flag| ("answer", flag)));
    }
    for fix in &finding.fixes {
        let title = format!("{} ({})", fix.title, fix.safety.label());
        remarks.push(("fix", fix.notes.iter().fold(title, |text, note| text + "\n" + note)));
    }
    remarks
}
