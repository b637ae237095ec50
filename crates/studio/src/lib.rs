//! The studio: a web server on this computer, and the page that shows and edits a project.
//!
//! The server does all parsing and editing, through the `levelwright` library. The page, which is
//! the ES modules in `web/`, draws and sends edits.
//!
//! ```no_run
//! use levelwright::Project;
//! use levelwright_studio::Studio;
//!
//! let studio = Studio::bind(Project::demo()?, 0)?;
//! println!("{}", studio.url());
//! studio.run()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod doorway;
mod failure;
mod floors;
mod guard;
mod page;
mod routes;
mod scenes;
mod snapshot;
mod stream;
mod watch;
mod workspace;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;

use axum::extract::DefaultBodyLimit;
use axum::{Router, middleware};
use levelwright::Project;

use crate::guard::Guard;
use crate::workspace::Workspace;

/// A server that has its port, and answers once it [runs](Self::run).
pub struct Studio {
    listener: TcpListener,
    guard: Guard,
    workspace: Workspace,
}

impl Studio {
    /// Takes a port on the loopback interface. Port 0 picks a free one.
    pub fn bind(project: Project, port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Self {
            guard: Guard::new(listener.local_addr()?.port())?,
            workspace: Workspace::new(project),
            listener,
        })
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
        watch::start(self.workspace.clone());
        let snapshot = self.workspace.snapshot();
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
            .with_state(self.workspace);
        tokio::runtime::Runtime::new()?.block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(self.listener)?, app).await
        })
    }
}
