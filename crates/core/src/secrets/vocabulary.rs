//! The words of Azure and its provider. Most reports quote nothing else, and then the search for
//! secrets, which takes about as long as the analysis, is not needed.

use vmsslint_source::notation::Term;

use super::terms;

const DATA: [&str; 6] = [
    // What messages quote besides.
    "true false null depends_on removed .terraform/modules vmsslint migrate --to az vmss sig \
     image-definition show --query osState commandToExecute IaaSDiagnostics LinuxDiagnostic \
     MicrosoftMonitoringAgent OmsAgentForLinux 0-LTS",
    crate::provider::schema::DATA,
    crate::data::TEXTS[0],
    crate::data::TEXTS[1],
    crate::data::TEXTS[2],
    crate::data::TEXTS[3],
];

/// Whether a text has only names and values that Azure lists, references and small numbers.
pub(super) fn is_known(text: &str) -> bool {
    let is_reference = |word: &str| {
        let call = word.strip_suffix("')").and_then(|it| it.split_once("('"));
        let name = call.filter(|(call, _)| terms::is(call, Term::ReadsDeclared)).map(|it| it.1);
        let path = terms::starts_with(word, &[Term::Root, Term::LikelyRoot]).then_some(word);
        name.or(path).is_some_and(|it| it.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c)))
    };
    let words = text.split_whitespace().map(|word| word.trim_matches([',', '"', '{', '}']));
    words.filter(|word| !is_reference(word)).flat_map(|word| word.split(['.', ':'])).all(|part| {
        let part = part.strip_prefix("Standard_").unwrap_or(part);
        (part.len() < 5 && part.bytes().all(|byte| byte.is_ascii_digit()))
            || is_name(part)
            || is_listed(part)
    })
}

/// Whether a word is written as the name of a setting is, and made of listed words.
fn is_name(word: &str) -> bool {
    let starts = word.match_indices(|c: char| c == '_' || c.is_ascii_uppercase()).map(|(at, _)| at);
    let bounds: Vec<_> = [0].into_iter().chain(starts).chain([word.len()]).collect();
    let mut parts = bounds.windows(2).map(|it| word[it[0]..it[1]].trim_start_matches('_'));
    word.starts_with(|c: char| c.is_ascii_lowercase())
        && parts.all(|part| {
            part.len() > 1 && part.bytes().all(|it| it.is_ascii_alphabetic()) && is_listed(part)
        })
}

fn is_listed(word: &str) -> bool {
    let spellings = [word.into(), word.to_ascii_lowercase(), word.replace("_V", "_v")];
    let is_new = |at: &usize| !spellings[..*at].contains(&spellings[*at]);
    (0..spellings.len()).filter(is_new).any(|at| DATA.iter().any(|it| it.contains(&spellings[at])))
}
