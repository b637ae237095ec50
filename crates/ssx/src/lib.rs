//! SSX Tricky's courses.
