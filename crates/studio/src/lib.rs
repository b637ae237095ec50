//! The studio's local web server and its page.
