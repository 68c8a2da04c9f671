use std::collections::BTreeSet;

/// Everything that a rewrite has to tell: nothing changes without an entry here.
#[derive(Default)]
pub(super) struct Ledger {
    /// How the live scale set gets to the new resource, or why it cannot.
    pub(super) handover: String,
    lost: BTreeSet<String>,
    shed: BTreeSet<String>,
    added: BTreeSet<String>,
    remarks: Vec<String>,
}

impl Ledger {
    /// Records a setting that has no counterpart.
    pub(super) fn lose(&mut self, path: &[&str]) {
        self.lost.insert(path.join("."));
    }

    /// Records a part of the OS profile that a specialized image refuses.
    pub(super) fn shed(&mut self, path: &[&str]) {
        self.shed.insert(path.join("."));
    }

    /// Records a setting of the new type that the old block did not spell out.
    pub(super) fn add(&mut self, path: &[&str]) {
        self.added.insert(path.join("."));
    }

    pub(super) fn remark(&mut self, remark: impl Into<String>) {
        let remark = remark.into();
        if !self.remarks.contains(&remark) {
            self.remarks.push(remark);
        }
    }

    pub(super) fn loses_settings(&self) -> bool {
        !self.lost.is_empty()
    }

    pub(super) fn into_notes(self) -> Vec<String> {
        let lists = [
            ("Left out, as every instance keeps the image's own accounts and name", self.shed),
            ("Left out, as the new resource has no counterpart", self.lost),
            ("Written out, as the new resource requires it or has another default", self.added),
        ];
        let sentences =
            lists.into_iter().filter(|(_, names)| !names.is_empty()).map(|(why, names)| {
                format!("{why}: `{}`.", names.into_iter().collect::<Vec<_>>().join("`, `"))
            });
        std::iter::once(self.handover).chain(sentences).chain(self.remarks).collect()
    }
}
