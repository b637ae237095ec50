//! Compression around a single file, which shows as a container with one member.

use crate::node::Node;
use crate::{Blob, Container, Edits, Error, Member, Place, Rebuilt, Result, Source, path};

/// A way to compress one file.
pub trait Codec: Send + Sync + 'static {
    /// What people call it.
    fn name(&self) -> &'static str;

    /// The stored form of `content`.
    fn pack(&self, content: &[u8]) -> Result<Vec<u8>>;

    /// The content of `stored`.
    fn unpack(&self, stored: &[u8]) -> Result<Vec<u8>>;

    /// The container whose one member is called `name` and holds `content`.
    fn wrapping(self, name: &str, content: Vec<u8>) -> Box<dyn Container>
    where
        Self: Sized,
    {
        Box::new(Wrapper {
            codec: self,
            members: [Member::file(name, content.len() as u64)],
            content: content.into(),
        })
    }
}

struct Wrapper<C> {
    codec: C,
    members: [Member; 1],
    content: Blob,
}

impl<C: Codec> Container for Wrapper<C> {
    fn format(&self) -> &str {
        self.codec.name()
    }

    fn is_wrapper(&self) -> bool {
        true
    }

    fn members(&self) -> &[Member] {
        &self.members
    }

    fn read(&self, _: usize) -> Result<Blob> {
        Ok(self.content.clone())
    }

    fn rebuild(&self, edits: &Edits, _: Place<'_>) -> Result<Rebuilt> {
        if !edits.added.is_empty() {
            return Err(Error::unsupported(format!(
                "this holds only the one file `{}`",
                self.members[0].path
            )));
        }
        let content = edits.replaced.get(&0).unwrap_or(&self.content);
        Ok(Rebuilt::new(self.codec.pack(&content.to_vec()?)?))
    }

    fn round_trip(&self, _: &Blob, _: Place<'_>) -> Result<Option<String>> {
        let content = self.content.to_vec()?;
        let again = self.codec.unpack(&self.codec.pack(&content)?)?;
        Ok((again != content).then(|| "the file differs once compressed again".to_owned()))
    }
}

impl Source {
    /// The path of the file inside any compression at `path`: `a.ccs.gz/a.ccs` for `a.ccs.gz`.
    /// Anything else, even what is missing or damaged, is its own.
    pub fn unwrapped(&self, path: &str) -> String {
        match self.wrapped_name(path) {
            Some(name) => self.unwrapped(&path::join(path, &name)),
            None => path.to_owned(),
        }
    }

    /// The reverse of [`Self::unwrapped`]: the path at which a file lies among its neighbours.
    pub fn wrapped<'p>(&self, path: &'p str) -> &'p str {
        match self.wrapped_name(path::parent(path)) {
            Some(_) => self.wrapped(path::parent(path)),
            None => path,
        }
    }

    /// The name of the one member, if there is a wrapper at `path`.
    fn wrapped_name(&self, path: &str) -> Option<String> {
        let Node::File(file) = self.find(path).ok()?.filter(|_| !path.is_empty())? else {
            return None;
        };
        let inside = self.open_container(&file).ok()??;
        let mount = inside.mount().filter(|it| it.container.is_wrapper())?;
        mount.index.iter().next().map(|(name, _)| name.to_owned())
    }
}
