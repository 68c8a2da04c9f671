use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use vmsslint_api::{Mode, Options};
use vmsslint_source::json::Decode;
use vmsslint_source::{Sources, Span, Value};

use super::id_text::id_reference;
use super::image::Choice;
use super::resource::Entry;
use super::{Reading, Resource, ResourceId, Rewriter, ScaleSet};
use crate::arena::Arena;
use crate::directive::{ASSUME, Directives};
use crate::field::Field;
use crate::logic::{Doubt, Known, Truth};
use crate::lower::SCALE_SET;
use crate::provider::Releases;

/// What all the stacks of one analysis share.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub arena: &'a Arena,
    pub sources: &'a Sources,
    pub options: &'a Options,
    /// The provider releases that the user chose.
    pub releases: Option<Releases>,
    /// For the JSON that Terraform hands to a provider as a string.
    pub decode: Decode<'a>,
    pub frontends: vmsslint_source::Frontends,
    pub rewriter: &'a dyn Rewriter,
}

/// The resources that are deployed together: one root module or template, in one environment.
pub struct Stack<'a> {
    pub context: Context<'a>,
    pub reading: &'a Reading,
    /// Every environment of every root module or template of the same state, this one included.
    pub peers: &'a [Reading],
    pub directives: Directives<'a>,
    entries: Vec<Entry<'a>>,
    by_address: FxHashMap<&'a str, usize>,
    /// The resources that are not switched off: by the path of their ID, by that of their
    /// parent, and by type.
    by_path: Index<'a>,
    by_parent: Index<'a>,
    by_kind: Index<'a>,
    by_header: FxHashMap<Span, Vec<usize>>,
    declared_kinds: OnceCell<Option<FxHashMap<String, usize>>>,
}

type Index<'a> = FxHashMap<&'a str, Vec<usize>>;

impl<'a> Stack<'a> {
    pub fn new(context: Context<'a>, reading: &'a Reading) -> Self {
        let entries = super::load::entries(context, reading);
        let mut stack = Self {
            context,
            reading,
            peers: std::slice::from_ref(reading),
            directives: Directives::read(context.sources, &reading.comments),
            by_address: entries.iter().enumerate().map(|(at, entry)| (entry.address, at)).collect(),
            entries,
            by_path: Index::default(),
            by_parent: Index::default(),
            by_kind: Index::default(),
            by_header: FxHashMap::default(),
            declared_kinds: OnceCell::new(),
        };
        for entry in stack.entries.iter().filter(|entry| entry.terraform.is_none()) {
            let answers = entry.model.get("metadata").member(ASSUME).members();
            let answers = answers.filter_map(|(key, answer)| Some((key, answer.text().value()?)));
            stack.directives.answers.extend(answers);
        }
        (0..stack.entries.len()).for_each(|index| stack.index(index));
        stack
    }

    pub fn among(self, peers: &'a [Reading]) -> Self {
        Self { peers, ..self }
    }

    /// Gives scale sets, by their places in the reading, the bodies that they have after an update.
    pub fn updating(mut self, bodies: Vec<(usize, Value)>) -> Self {
        let arena = self.context.arena;
        for (index, body) in bodies {
            let at = self.entries.partition_point(|entry| entry.index < index);
            let request = self.entries[at].model;
            let model = Field::root(arena.value(body), *request.tree());
            let image =
                arena.keep(Choice::new(&self, model.get("properties.virtualMachineProfile")));
            self.entries[at] =
                Entry { model, request: Some(request), image: Some(image), ..self.entries[at] };
        }
        self
    }

    /// Every resource that is declared, switched off or not. Data sources are not among them.
    pub fn resources(&'a self) -> impl Iterator<Item = Resource<'a>> {
        let declared = self.entries.iter().filter(|entry| !entry.is_data);
        declared.map(|entry| Resource::new(self, entry))
    }

    pub fn scale_sets(&'a self) -> impl Iterator<Item = ScaleSet<'a>> {
        self.resources().filter_map(ScaleSet::new)
    }

    /// The resources and data sources of an ARM type in lower case that are not switched off.
    pub fn of_kind(&'a self, kind: &str) -> impl Iterator<Item = Resource<'a>> + use<'a> {
        self.listed(&self.by_kind, kind)
    }

    /// Each type that the text declares, whether the model reads it or not, and how often.
    pub fn declared_kinds(&self) -> Option<&FxHashMap<String, usize>> {
        let count = || {
            let mut counts = FxHashMap::default();
            let azapi = self.reading.resources.iter().filter(|it| &*it.kind == "azapi_resource");
            let azapi = azapi.filter_map(|it| it.body.get("type")?.as_str()?.split('@').next());
            for kind in self.reading.declared_kinds()?.into_iter().chain(azapi) {
                *counts.entry(kind.to_owned()).or_default() += 1;
            }
            Some(counts)
        };
        self.declared_kinds.get_or_init(count).as_ref()
    }

    /// What loops and module calls make of the block with this header, switched off or not.
    pub fn instances(&'a self, header: Span) -> impl Iterator<Item = Resource<'a>> {
        self.at(self.by_header.get(&header))
    }

    /// The resource with an ID, or else a data source that reads it.
    pub fn find(&'a self, id: ResourceId<'a>) -> Option<Resource<'a>> {
        self.all_with(id).min_by_key(|found| found.is_data)
    }

    /// Every resource and data source with an ID. A template may declare one more than once.
    pub fn all_with(&'a self, id: ResourceId<'a>) -> impl Iterator<Item = Resource<'a>> {
        let same = move |resource: &Resource<'a>| resource.id.is_some_and(|own| own.is(id));
        self.listed(&self.by_path, id.path()).filter(same)
    }

    /// The separate resources directly below an ID.
    pub fn below(&'a self, id: ResourceId<'a>) -> impl Iterator<Item = Resource<'a>> {
        self.listed(&self.by_parent, id.path()).filter(move |resource| {
            resource.id.and_then(ResourceId::parent).is_some_and(|parent| parent.is(id))
        })
    }

    /// The ID in a field: written out, made by `resourceId`, or a reference to a resource's `id`.
    /// Unknown when it does not have the form of one.
    pub fn id(&self, field: Field<'a>) -> Known<'a, ResourceId<'a>> {
        let spelled = field.value().and_then(|value| self.spell(value, 0));
        match spelled.and_then(|text| ResourceId::parse(self.context.arena, &text)) {
            Some(id) => Known::Is(id, field.doubt()),
            None => field.known().look_up(|_| None),
        }
    }

    /// Whether a field holds an ID.
    pub fn holds_id(&self, field: Field<'a>, id: ResourceId<'a>) -> Truth<'a> {
        self.id(field).is(|held| (Truth::UNDECIDED & !held.differs_from(id)) | held.is(id))
    }

    /// The resource in this stack whose ID a field holds.
    pub fn target(&'a self, field: Field<'a>) -> Option<Resource<'a>> {
        let referred = field.value()?.as_unknown().and_then(id_reference);
        let direct = referred.and_then(|reference| self.entry_at(&reference.address));
        let declared = direct.filter(|entry| !entry.is_data);
        declared
            .map(|entry| Resource::new(self, entry))
            .or_else(|| self.find(self.id(field).value()?))
    }

    /// Likewise, if the input has its settings, as it does not of a data source.
    pub fn linked(&'a self, field: Field<'a>) -> Option<Resource<'a>> {
        self.target(field).filter(|it| !it.is_data)
    }

    /// Whether the input shows every resource, so that one which is not found does not exist.
    pub fn is_whole(&self) -> Truth<'a> {
        let partial = self.reading.incomplete || self.context.options.mode == Mode::Paste;
        Truth::doubting(true, partial.then_some(&Doubt::Elsewhere))
    }

    /// The folder of its root module or the file of its template, if the input has others too.
    pub fn root_among_several(&self) -> Option<&'a str> {
        let root = &*self.reading.root;
        let has_others = self.peers.iter().any(|peer| peer.root != root);
        Some(root).filter(|root| has_others && !root.is_empty())
    }

    /// The reading, if Terraform deploys it.
    pub fn terraform(&self) -> Option<&'a Reading> {
        self.reading.is_terraform().then_some(self.reading)
    }

    pub(super) fn entry_at(&self, address: &str) -> Option<&Entry<'a>> {
        self.by_address.get(address).map(|&index| &self.entries[index])
    }

    fn index(&mut self, index: usize) {
        let entry = self.entries[index];
        let id =
            self.spell_entry(&entry, 0).and_then(|id| ResourceId::parse(self.context.arena, &id));
        self.entries[index].id = id;
        if entry.kind == SCALE_SET {
            let image = Choice::new(self, entry.model.get("properties.virtualMachineProfile"));
            self.entries[index].image = Some(self.context.arena.keep(image));
        }
        self.by_header.entry(entry.header).or_default().push(index);
        let keys = [
            (&mut self.by_kind, Some(entry.kind)),
            (&mut self.by_path, id.map(ResourceId::path)),
            (&mut self.by_parent, id.and_then(ResourceId::parent).map(ResourceId::path)),
        ];
        for (table, key) in keys {
            if let Some(key) = key.filter(|_| !entry.is_off()) {
                table.entry(key).or_default().push(index);
            }
        }
    }

    fn listed(
        &'a self,
        index: &'a Index<'a>,
        key: &str,
    ) -> impl Iterator<Item = Resource<'a>> + use<'a> {
        self.at(index.get(key))
    }

    fn at(&'a self, places: Option<&'a Vec<usize>>) -> impl Iterator<Item = Resource<'a>> {
        let places = places.map_or(&[][..], Vec::as_slice);
        places.iter().map(|&at| Resource::new(self, &self.entries[at]))
    }
}
