//! The provider requirements of the new resource.

use vmsslint_api::Target;
use vmsslint_source::{Change, New, Origin, Span};
use vmsslint_terraform::kinds;
use vmsslint_terraform::rewrite::Item;

use super::Outcome;
use super::job::Job;
use crate::fix::Fix;

const SOURCE: &str = "Azure/azapi";
/// Releases that take `body` as an object, and the state of an azurerm resource by `moved`.
const VERSION: &str = "~> 2.4";

pub(super) fn add<'a>(fix: Fix<'a>, job: &mut Job<'_, 'a>) -> Outcome<Fix<'a>> {
    let subject = job.subject;
    if job.target == Target::Azapi {
        return azapi(fix, job);
    }
    if job.release == subject.tf.release {
        return Ok(fix);
    }
    Ok(match Fix::raising_provider(subject.set.resource, subject.tf, job.release) {
        Some(raising) => fix.and(raising),
        None => {
            let release = job.release;
            job.ledger
                .remark(format!("It needs azurerm {release}: run `terraform init -upgrade`."));
            fix
        }
    })
}

fn azapi<'a>(fix: Fix<'a>, job: &mut Job<'_, 'a>) -> Outcome<Fix<'a>> {
    let module = &job.subject.module;
    let declared = module.settings().find_map(|(file, offset, settings)| {
        Some((file, offset, settings.get("required_providers")?))
    });
    if declared.is_some_and(|(_, _, providers)| providers.get("azapi").is_some()) {
        job.ledger.remark(format!("It is written for azapi `{VERSION}`."));
        return Ok(fix);
    }
    if module.json.iter().any(|text| text.contains("required_providers")) {
        return Err("Its module requires its providers in a `.tf.json` file.".into());
    }
    job.ledger
        .remark("It adds the azapi provider, which signs in on its own: run `terraform init`.");
    let Some((file, offset, providers)) = declared else {
        let requirement = format!("{{\nsource = \"{SOURCE}\"\nversion = \"{VERSION}\"\n}}");
        let mut settings = Item::block(&["terraform"], &[]);
        settings.enter(&["required_providers"]).set("azapi", requirement);
        job.beside.push(settings);
        return Ok(fix);
    };
    let (start, end) = (offset + providers.range.start, offset + providers.range.end);
    let into = Origin::new(Span::new(file, start..end), kinds::BLOCK)
        .with_key(Span::new(file, start..start + providers.name.len()));
    let value = New::object([("source", SOURCE.into()), ("version", VERSION.into())]);
    Ok(fix.change(Change::Insert { into, key: "azapi".into(), value }))
}
