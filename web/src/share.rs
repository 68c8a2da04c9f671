//! Prepares a workspace for a share link: takes the secrets out, and tries to keep the findings.

use vmsslint_api::{Report, Request, Secret, Severity, build};

use crate::engine::{Answer, Engine, secrets};
use crate::redact::replace;
use crate::stand_in::{StandIns, Style};
use crate::workspace::Workspace;

/// A workspace without its secrets.
#[derive(Clone)]
pub struct Shared {
    pub workspace: Workspace,
    pub secrets: Secrets,
    pub style: Style,
}

/// The secrets of each side of a workspace.
#[derive(Clone, Default, PartialEq)]
pub struct Secrets {
    pub after: Vec<Secret>,
    pub before: Vec<Secret>,
}

/// Takes the first style of stand-in with which the engine gives the same results.
pub async fn prepare(engine: &impl Engine, request: &Request, own: Workspace) -> Answer<Shared> {
    let Request { files, before, options, .. } = request;
    let secrets = Secrets {
        after: secrets(engine, files, before, options).await?,
        before: secrets(engine, before, files, options).await?,
    };
    if secrets == Secrets::default() {
        return Ok(Shared { workspace: own, secrets, style: Style::Plain });
    }
    let expected = results(&engine.analyze(request).await?);
    for style in [Style::Plain, Style::Alike] {
        let workspace = without(&own, &secrets, style);
        let (files, before) = (workspace.after.files(), workspace.files_before());
        let request = build!(Request { files, before, options: options.clone() });
        if results(&engine.analyze(&request).await?) == expected {
            return Ok(Shared { workspace, secrets, style });
        }
    }
    let style = Style::Withheld;
    Ok(Shared { workspace: without(&own, &secrets, style), secrets, style })
}

fn without(own: &Workspace, secrets: &Secrets, style: Style) -> Workspace {
    let (mut shared, mut stand_ins) = (own.clone(), StandIns::new(style));
    for (tabs, secrets) in
        [(&mut shared.after, &secrets.after), (&mut shared.before, &secrets.before)]
    {
        for it in tabs.documents_mut() {
            it.text =
                replace(&it.name, &it.text, secrets, &mut |secret| stand_ins.of(secret)).into();
        }
    }
    shared
}

/// What a report says, apart from its wording, its columns and its advice. Advice against a
/// hard-coded password is no reason to make one up.
fn results(report: &Report) -> Vec<String> {
    let findings = report.findings.iter().filter(|it| it.severity != Severity::Advice).map(|it| {
        format!("{} {} {} {}", it.rule, it.severity.name(), it.file, it.range.start.line)
    });
    let changes = report.updates.iter().flatten().flat_map(|update| &update.changes);
    let changes = changes.map(|it| format!("{} {} {}", it.setting, it.effect.label(), it.certain));
    findings.chain(changes).collect()
}
