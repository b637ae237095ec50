//! Folders, disc images, archives and compression as one tree.
