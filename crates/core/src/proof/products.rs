//! All that a reading makes, in a form that two readings can be compared in.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use vmsslint_source::{Product, Resource, Sender, Span, without_indices};

use crate::model::Reading;

/// What is the same for one product in two readings: its declaration, its Terraform address, and
/// how many before it have both.
type Key = (String, Option<Rc<str>>, usize);

pub(super) struct Products {
    /// The reading's resources, in their order, and then whatever else it has evaluated.
    pub(super) all: Vec<Product>,
    pub(super) by_header: FxHashMap<Span, Vec<usize>>,
    /// Whether a declaration is known by its name, as one block can serve several module calls.
    pub(super) is_terraform: bool,
}

impl Products {
    pub(super) fn of(reading: &Reading) -> Self {
        let product = |it: &Resource| Product {
            declaration: match reading.sender {
                Sender::Terraform => without_indices(&it.address),
                Sender::Template => [&*it.kind, &it.name].join(" "),
            },
            address: it.address.clone(),
            header: it.header,
            value: it.body.clone(),
            presence: it.presence,
            is_condition: false,
        };
        let resources = reading.resources.iter().map(product);
        let all: Vec<_> = resources.chain(reading.products.iter().cloned()).collect();
        let mut by_header = FxHashMap::<_, Vec<_>>::default();
        all.iter()
            .enumerate()
            .for_each(|(at, it)| by_header.entry(it.header).or_default().push(at));
        Self { all, by_header, is_terraform: reading.is_terraform() }
    }

    /// For each product, the place of the same one among others.
    pub(super) fn pair(&self, others: &Self) -> Vec<Option<usize>> {
        let places: FxHashMap<_, _> = others.keys().zip(0..).collect();
        self.keys().map(|key| places.get(&key).copied()).collect()
    }

    fn keys(&self) -> impl Iterator<Item = Key> {
        let mut counts = FxHashMap::default();
        self.all.iter().map(move |it| {
            let address = self.is_terraform.then(|| it.address.clone());
            let count = counts.entry((&it.declaration, address.clone())).or_default();
            *count += 1;
            (it.declaration.clone(), address, *count)
        })
    }
}

/// The names of what waits for itself, of what is referred to and not declared, and of what fails
/// to evaluate.
pub(super) fn flaws(reading: &Reading) -> BTreeSet<String> {
    let in_graph = reading.wiring.iter().flat_map(|it| it.graph.flaws());
    let others = crate::FRONTENDS.0.iter().flat_map(|it| it.flaws(reading));
    in_graph.chain(&reading.failures).cloned().chain(others).collect()
}
