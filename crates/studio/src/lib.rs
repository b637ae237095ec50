//! The studio: a web server on this computer, and the page that shows and edits a project.
//!
//! All parsing and editing is done by `levelwright::api`, to which the server carries requests. The
//! page, which is the ES modules in `web/`, draws and sends edits.
//!
//! ```no_run
//! use levelwright::Project;
//! use levelwright_studio::{Studio, usual_recovery_folder};
//!
//! let studio = Studio::bind(Project::demo()?, 0, usual_recovery_folder()?)?;
//! println!("{}", studio.url());
//! studio.run()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod doorway;
mod failure;
mod guard;
mod page;
mod recovery;
mod routes;
mod shared;
mod stream;
mod watch;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;

use axum::extract::DefaultBodyLimit;
use axum::{Router, middleware};
use levelwright::Project;
use levelwright::api::Restored;

use crate::guard::Guard;
pub use crate::recovery::{Unrestored, usual_recovery_folder};
use crate::shared::Shared;

/// A server that has its port, and answers once it [runs](Self::run).
pub struct Studio {
    listener: TcpListener,
    guard: Guard,
    shared: Shared,
    restored: Option<Restored>,
    unrestored: Vec<Unrestored>,
}

impl Studio {
    /// Takes a port on the loopback interface. Port 0 picks a free one.
    ///
    /// Unsaved edits are kept in `recovery_folder`, and those that an earlier run left there for the
    /// same game and mod are brought back.
    pub fn bind(project: Project, port: u16, recovery_folder: PathBuf) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        let (workspace, unrestored) = recovery::open_workspace(project, recovery_folder);
        Ok(Self {
            guard: Guard::new(listener.local_addr()?.port())?,
            restored: workspace.status().restored,
            shared: Shared::new(workspace),
            unrestored,
            listener,
        })
    }

    /// The edits that were brought back from an earlier run.
    pub fn restored(&self) -> Option<&Restored> {
        self.restored.as_ref()
    }

    /// The edits from earlier runs that could not be.
    pub fn unrestored(&self) -> &[Unrestored] {
        &self.unrestored
    }

    /// The page's address. It holds the token that lets its bearer edit the project.
    pub fn url(&self) -> String {
        self.guard.url()
    }

    /// A private file that leads a browser to the [`url`](Self::url) for the next two minutes.
    /// Start a browser with this, as every user of a computer can read a program's arguments.
    pub fn doorway(&self) -> io::Result<PathBuf> {
        doorway::to(&self.url())
    }

    /// Serves until the process ends.
    pub fn run(self) -> io::Result<()> {
        watch::start(self.shared.clone());
        let snapshot = self.shared.snapshot();
        std::thread::spawn(move || snapshot.build_only_scene());
        let api = routes::all()
            .layer(DefaultBodyLimit::max(guard::LARGEST_REQUEST))
            .layer(middleware::from_fn_with_state(
                self.guard.clone(),
                guard::require_token,
            ));
        let app = Router::new()
            .nest("/api", api)
            .fallback(page::serve)
            .layer(middleware::from_fn_with_state(
                self.guard,
                guard::require_own_origin,
            ))
            .with_state(self.shared);
        tokio::runtime::Runtime::new()?.block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(self.listener)?, app).await
        })
    }
}
