//! Lays out a scale set among its linked resources.
//!
//! The scale set stands on top of a line down the middle. Its parts branch off to both sides, and a
//! part's own parts hang below it. One narrow layout serves a phone and a wide panel alike.

use vmsslint_api::{Finding, Overview, Part, Standing};

pub const WIDTH: u32 = 400;
pub const MIDDLE: u32 = WIDTH / 2;
pub const NODE_HEIGHT: u32 = 44;
const NODE_WIDTH: u32 = 168;
const HUB_WIDTH: u32 = 248;
/// Room for the marks on the corners of the nodes.
const MARGIN: u32 = 10;
const GAP: u32 = 14;
const GAP_ABOVE_CHILD: u32 = 26;

pub struct Picture<'a> {
    pub height: u32,
    /// The scale set comes first.
    pub nodes: Vec<Node<'a>>,
}

pub struct Node<'a> {
    pub part: &'a Part,
    pub x: u32,
    pub y: u32,
    pub width: u32,
    /// The ends of the line to its parent.
    pub link: Option<[(u32, u32); 2]>,
    /// Places in the report's list, the most severe first.
    pub findings: Vec<usize>,
    pub link_findings: Vec<usize>,
}

impl<'a> Picture<'a> {
    pub fn new(overview: &'a Overview, findings: &[Finding]) -> Self {
        let node = |part: &'a Part, (x, y), width, link| Node {
            part,
            x,
            y,
            width,
            link,
            findings: about(part, false, findings),
            link_findings: about(part, true, findings),
        };
        let below = |parent: usize| {
            let parts = overview.parts.iter().enumerate();
            parts.filter(move |(_, part)| part.parent == Some(parent as u32))
        };
        let hub = overview.parts.first();
        let mut nodes = Vec::from_iter(
            hub.map(|it| node(it, (MIDDLE - HUB_WIDTH / 2, MARGIN), HUB_WIDTH, None)),
        );
        // The bottom of the left column, and of the right.
        let mut bottoms = [MARGIN + NODE_HEIGHT + 6; 2];
        for (at, part) in below(0) {
            let side = usize::from(bottoms[1] < bottoms[0]);
            let x = [1, WIDTH - 1 - NODE_WIDTH][side];
            let mut y = bottoms[side] + GAP;
            let (edge, level) = ([x + NODE_WIDTH, x][side], y + NODE_HEIGHT / 2);
            nodes.push(node(part, (x, y), NODE_WIDTH, Some([(MIDDLE, level), (edge, level)])));
            for (_, child) in below(at) {
                let (centre, top) = (x + NODE_WIDTH / 2, y + NODE_HEIGHT);
                y = top + GAP_ABOVE_CHILD;
                nodes.push(node(child, (x, y), NODE_WIDTH, Some([(centre, top), (centre, y)])));
            }
            bottoms[side] = y + NODE_HEIGHT;
        }
        Self { height: bottoms[0].max(bottoms[1]) + 2, nodes }
    }

    /// The top and the bottom of the line down the middle.
    pub fn trunk(&self) -> (u32, u32) {
        let starts = self.nodes.iter().filter_map(|node| node.link).map(|[start, _]| start);
        let top = MARGIN + NODE_HEIGHT;
        (top, starts.filter(|(x, _)| *x == MIDDLE).fold(top, |most, (_, y)| most.max(y)))
    }
}

impl Node<'_> {
    /// Its role, and how much the input shows of it.
    pub fn caption(&self) -> String {
        let standing = match self.part.standing {
            Standing::Outside => " · external",
            Standing::Unknown => " · unknown",
            _ => "",
        };
        [self.part.role.label(), standing].concat()
    }

    pub fn name(&self) -> &str {
        if self.part.standing == Standing::Missing { "Missing" } else { &self.part.name }
    }

    /// As much of the name as fits. The ends of a name tell most.
    pub fn short_name(&self) -> String {
        let (letters, room): (Vec<_>, _) =
            (self.name().chars().collect(), self.width as usize / 7 - 2);
        match letters.len().checked_sub(room) {
            None | Some(0) => self.name().to_owned(),
            Some(over) => letters[..room / 2]
                .iter()
                .chain(&['…'])
                .chain(&letters[room / 2 + over + 1..])
                .collect(),
        }
    }
}

fn about(part: &Part, is_on_link: bool, findings: &[Finding]) -> Vec<usize> {
    let concerns = part.findings.iter().filter(|concern| concern.is_on_link == is_on_link);
    let mut found = Vec::new();
    for concern in concerns {
        let (rule, place) = (&concern.rule, &concern.place);
        let is_it =
            |it: &Finding| it.range == place.range && it.rule == *rule && it.file == place.file;
        let Some(index) = findings.iter().position(is_it) else { continue };
        let at =
            found.partition_point(|&it: &usize| findings[it].severity <= findings[index].severity);
        found.insert(at, index);
    }
    found
}

#[cfg(test)]
mod tests {
    use vmsslint_api::build;

    use super::*;

    #[test]
    fn no_node_overlaps_another_or_leaves_the_picture() {
        let parents = [None, Some(0), Some(0), Some(2), Some(2), Some(0), Some(0), Some(0)];
        let parts = parents.map(|parent| build!(Part { parent, name: "long-".repeat(9) })).to_vec();
        let overview = build!(Overview { parts });
        let Picture { height, nodes } = Picture::new(&overview, &[]);
        assert_eq!(nodes.len(), parents.len());
        for (at, one) in nodes.iter().enumerate() {
            assert!(one.x + one.width <= WIDTH && one.y + NODE_HEIGHT <= height);
            let is_apart = |other: &Node| {
                one.y.abs_diff(other.y) > NODE_HEIGHT || one.x.abs_diff(other.x) > one.width
            };
            assert!(nodes[..at].iter().all(is_apart));
        }
        assert_eq!(nodes[1].short_name(), "long-long-l…long-long-");
    }
}
