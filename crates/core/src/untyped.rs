//! A format whose documents are boxed, so that what is done with them is compiled once for all.

use std::any::Any;

use levelwright_base::Diagnostic;

use crate::json::Tree;
use crate::{Edit, Effects, Field, File, Format, Kept, Result};

/// A [`Format::Document`]. It must go back to the format that made it.
pub(crate) struct Document(Box<dyn Any>);

impl Document {
    fn new<D: 'static>(document: D) -> Self {
        Self(Box::new(document))
    }

    pub fn typed<D: 'static>(&self) -> &D {
        self.0.downcast_ref().expect("the format's own document")
    }

    fn typed_mut<D: 'static>(&mut self) -> &mut D {
        self.0.downcast_mut().expect("the format's own document")
    }
}

/// [`Format`], member for member, and what its bounds allow.
pub(crate) trait Untyped {
    fn id(&self) -> &'static str;
    fn is_writable(&self) -> bool;
    fn settles_alone(&self) -> bool;
    fn copy(&self, document: &Document) -> Document;
    fn serialize(&self, document: &Document) -> Result<Tree>;
    fn deserialize(&self, tree: &Tree) -> Result<Document>;
    fn read(&self, file: File<'_>, bytes: &[u8]) -> Result<Document>;
    fn write(&self, document: &Document) -> Result<Vec<u8>>;
    fn check(&self, file: File<'_>, bytes: &[u8], document: &Document) -> Vec<Diagnostic>;
    fn kept(&self, file: File<'_>, bytes: &[u8], document: &Document, raw: Kept) -> Kept;
    fn absent(&self, file: File<'_>) -> Option<Document>;
    fn get_tree(&self, file: File<'_>, document: &Document, field: &Field) -> Result<Option<Tree>>;
    fn edit(&self, file: File<'_>, document: &mut Document, edit: &Edit) -> Result<()>;
    fn settle(
        &self,
        file: File<'_>,
        before: Option<&Document>,
        after: &mut Document,
    ) -> Result<Effects>;
    fn errors_since_dump(&self, document: &Document, bytes: &[u8]) -> Vec<&'static str>;
}

/// Any format, as an [`Untyped`] one.
pub(crate) struct Boxing<'a, F>(pub &'a F);

impl<F: Format> Untyped for Boxing<'_, F> {
    fn id(&self) -> &'static str {
        F::ID
    }

    fn is_writable(&self) -> bool {
        F::WRITABLE
    }

    fn settles_alone(&self) -> bool {
        F::SETTLES_ALONE
    }

    fn copy(&self, document: &Document) -> Document {
        Document::new(document.typed::<F::Document>().clone())
    }

    fn serialize(&self, document: &Document) -> Result<Tree> {
        Tree::of(document.typed::<F::Document>())
    }

    fn deserialize(&self, tree: &Tree) -> Result<Document> {
        tree.to_document::<F::Document>().map(Document::new)
    }

    fn read(&self, file: File<'_>, bytes: &[u8]) -> Result<Document> {
        self.0.read(file, bytes).map(Document::new)
    }

    fn write(&self, document: &Document) -> Result<Vec<u8>> {
        self.0.write(document.typed())
    }

    fn check(&self, file: File<'_>, bytes: &[u8], document: &Document) -> Vec<Diagnostic> {
        self.0.check(file, bytes, document.typed())
    }

    fn kept(&self, file: File<'_>, bytes: &[u8], document: &Document, raw: Kept) -> Kept {
        self.0.kept(file, bytes, document.typed(), raw)
    }

    fn absent(&self, file: File<'_>) -> Option<Document> {
        self.0.absent(file).map(Document::new)
    }

    fn get_tree(&self, file: File<'_>, document: &Document, field: &Field) -> Result<Option<Tree>> {
        self.0.get_tree(file, document.typed(), field)
    }

    fn edit(&self, file: File<'_>, document: &mut Document, edit: &Edit) -> Result<()> {
        self.0.edit(file, document.typed_mut(), edit)
    }

    fn settle(
        &self,
        file: File<'_>,
        before: Option<&Document>,
        after: &mut Document,
    ) -> Result<Effects> {
        self.0
            .settle(file, before.map(Document::typed), after.typed_mut())
    }

    fn errors_since_dump(&self, document: &Document, bytes: &[u8]) -> Vec<&'static str> {
        self.0.errors_since_dump(document.typed(), bytes)
    }
}
