/** What `cargo xtask web` tells the service worker. */
declare const RELEASE: { version: string; files: string[] };
