//! Lays lists out as sections, and leaves out their least important items to meet a limit.

/// Each of the lists that matter keeps this many items, however long the others are.
const GUARANTEED: usize = 10;
/// In a shortened text, an item loses the lines beyond this many bytes.
const ITEM_BYTES: usize = 3000;
/// Room for each section's heading, and the line that counts what it left out.
const FRAME_BYTES: usize = 200;

pub(super) struct Section {
    pub(super) title: &'static str,
    pub(super) is_folded: bool,
    /// In the order of their ranks.
    pub(super) items: Vec<(Rank, String)>,
}

/// Ordered from what is kept longest to what goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Counts,
    Disruption,
    Error,
    Warning,
    Unchecked,
    Other,
    Background,
}

pub(super) fn within(head: &str, sections: &[Section], most_bytes: usize) -> String {
    let text = |lists: Vec<Vec<&str>>| {
        let blocks = sections.iter().zip(lists).filter_map(|(it, shown)| it.render(&shown));
        blocks.fold(head.to_owned(), |text, block| text + "\n\n" + &block) + "\n"
    };
    let whole =
        text(sections.iter().map(|it| it.items.iter().map(|it| &*it.1).collect()).collect());
    if whole.len() <= most_bytes {
        return whole;
    }
    let mut queue = Vec::new();
    for (section, it) in sections.iter().enumerate() {
        for (at, (rank, item)) in it.items.iter().enumerate() {
            let can_wait = at >= GUARANTEED || *rank > Rank::Unchecked;
            queue.push((can_wait, *rank, section, clipped(item)));
        }
    }
    queue.sort_by_key(|&(can_wait, rank, ..)| (can_wait, rank));
    let mut lists = vec![Vec::new(); sections.len()];
    let mut bytes = head.len() + sections.len() * FRAME_BYTES;
    for (.., section, item) in &queue {
        bytes += item.len() + 1;
        if bytes > most_bytes {
            break;
        }
        lists[*section].push(item.as_str());
    }
    text(lists)
}

impl Section {
    fn render(&self, shown: &[&str]) -> Option<String> {
        let Self { title, is_folded, items } = self;
        let mut lines = shown.to_vec();
        let more = items.len() - shown.len();
        let rest = format!("- {more} not shown here. `vmsslint check --verbose` lists them.");
        lines.extend((more > 0).then_some(&*rest));
        let (count, list) = (items.len(), lines.join("\n"));
        (count > 0).then(|| match is_folded {
            true => {
                format!("<details><summary>{title} ({count})</summary>\n\n{list}\n\n</details>")
            }
            false => format!("### {title}\n\n{list}"),
        })
    }
}

/// Cuts between lines, where no code span is open.
fn clipped(item: &str) -> String {
    let breaks = item.match_indices('\n').map(|(at, _)| at);
    let cut = breaks.enumerate().take_while(|&(nth, at)| nth == 0 || at <= ITEM_BYTES).last();
    match cut.filter(|_| item.len() > ITEM_BYTES) {
        Some((_, at)) => format!("{}\n  - …", &item[..at]),
        None => item.to_owned(),
    }
}
