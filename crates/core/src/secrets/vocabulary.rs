//! The words of Azure and its provider. Most reports quote nothing else, and then the search for
//! secrets, which takes about as long as the analysis, is not needed.

const DATA: [&str; 5] = [
    include_str!("../../data/arm-schema.txt"),
    include_str!("../../data/images.txt"),
    include_str!("../../data/image-skus.txt"),
    include_str!("../../data/sizes.txt"),
    include_str!("../../data/provider-schemas.txt"),
];
const REFERENCES: [&str; 6] = ["var.", "local.", "module.", "data.", "azurerm_", "azapi_"];

/// Whether a text has only names and values that Azure lists, references and small numbers.
pub(super) fn is_known(text: &str) -> bool {
    let is_reference = |word: &str| {
        let name = ["parameters('", "variables('"].iter().find_map(|it| word.strip_prefix(it));
        let name = name.and_then(|name| name.strip_suffix("')"));
        let path = REFERENCES.iter().any(|root| word.starts_with(root)).then_some(word);
        name.or(path).is_some_and(|it| it.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c)))
    };
    let words = text.split_whitespace().map(|word| word.trim_matches([',', '"', '{', '}']));
    words.filter(|word| !is_reference(word)).flat_map(|word| word.split(['.', ':'])).all(|part| {
        let part = part.strip_prefix("Standard_").unwrap_or(part);
        let lower = part.to_ascii_lowercase();
        (part.len() < 5 && part.bytes().all(|byte| byte.is_ascii_digit()))
            || DATA.iter().any(|data| data.contains(part) || data.contains(&lower))
    })
}
