//! The lists of places that have been made for maps that come up again.
//!
//! Where things can stand depends only on the map, the ship and the exits. The notebook has a page
//! for each map of the [tree](crate::map::MapTree), and turns to another as each of those is placed.

use super::lineup::Lineup;
use super::{Board, Site};
use crate::map::MapId;
use crate::rng::Rng;

/// With these a full notebook holds about 20 MB.
const MOST_PAGES: usize = 1 << 18;
const MOST_SITES: usize = 1 << 20;

/// What a list is of.
#[derive(Clone, Copy, Debug)]
pub(super) enum Listing {
    /// The next exit's places. They alone have weights.
    Exits,
    Special,
    Hard,
    Easy,
    Treasures,
}

/// A map with as much of the ship and the exits as is placed. Equal numbers mean the same of all that,
/// for as long as a [`Stepper`](crate::steps::Stepper) stays on one floor. They count up from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Situation(pub u32);

#[derive(Clone, Copy, Debug, Default)]
struct Page {
    /// By [`Listing`]: where it starts among the sites, and one more than its length.
    lists: [(u32, u32); 5],
    /// The first of the pages that follow it, one for each place that the next thing can take.
    next: u32,
    /// How many those are.
    places: u32,
}

impl Page {
    #[inline]
    fn list(&self, listing: Listing) -> Option<(usize, usize)> {
        let (start, len) = self.lists[listing as usize];
        Some((start as usize, (len as usize).checked_sub(1)?))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Notebook {
    pub page: Option<Situation>,
    /// By [`MapId`].
    first_pages: Vec<Option<Situation>>,
    pages: Vec<Page>,
    sites: Lineup<Site>,
    weights: Lineup<i32>,
}

impl Notebook {
    pub fn clear(&mut self) {
        self.first_pages.clear();
        self.pages.clear();
        self.sites.clear();
        self.weights.clear();
    }

    #[inline]
    pub fn open_at(&mut self, map: Option<MapId>) {
        self.page = map.and_then(|MapId(map)| match self.first_pages.get(map as usize) {
            Some(&page @ Some(_)) => page,
            _ => self.add_map(map as usize),
        });
    }

    #[cold]
    fn add_map(&mut self, map: usize) -> Option<Situation> {
        let page = self.add_pages(1).map(Situation);
        (self.first_pages).resize(self.first_pages.len().max(map + 1), None);
        self.first_pages[map] = page;
        page
    }

    #[cold]
    fn add_pages(&mut self, count: usize) -> Option<u32> {
        let first = Some(self.pages.len()).filter(|first| first + count <= MOST_PAGES)?;
        self.pages.resize(first + count, Page::default());
        Some(first as u32)
    }

    /// Turns to the page for one of so many places.
    #[inline(always)]
    pub(super) fn turn(&mut self, chosen: usize, places: usize) {
        if let Some(Situation(page)) = self.page {
            let next = match self.pages[page as usize].next {
                0 => self.add_pages_after(page as usize, places),
                next => Some(next),
            };
            self.page = next.map(|next| Situation(next + chosen as u32));
        }
    }

    #[cold]
    fn add_pages_after(&mut self, page: usize, places: usize) -> Option<u32> {
        let next = self.add_pages(places)?;
        (self.pages[page].next, self.pages[page].places) = (next, places as u32);
        Some(next)
    }

    #[inline]
    fn find(&self, listing: Listing) -> Option<(usize, usize)> {
        self.pages[self.page?.0 as usize].list(listing)
    }

    /// The page that a map's ship and exits will lead to, of which so many are placed with a
    /// generator, if the notebook has all that it takes to tell.
    #[inline]
    pub fn leaf_ahead(&self, MapId(map): MapId, placed: usize, mut rng: Rng) -> Option<Situation> {
        let Situation(mut number) = (*self.first_pages.get(map as usize)?)?;
        for thing in 0..placed {
            let page = Some(&self.pages[number as usize]).filter(|it| it.next != 0)?;
            let chosen = match thing {
                0 => rng.pick(page.places as usize),
                _ => {
                    let (start, len) = page.list(Listing::Exits)?;
                    self.weights.draw_among(start, len, &mut rng)?
                }
            };
            number = page.next + chosen as u32;
        }
        Some(Situation(number))
    }

    /// How long a list is, if it has been made.
    #[inline]
    pub(super) fn len_of(&self, listing: Listing) -> Option<usize> {
        self.find(listing).map(|(_, len)| len)
    }

    #[cold]
    fn write(
        &mut self,
        Situation(page): Situation,
        listing: Listing,
        sites: &[Site],
        weights: &[i32],
    ) {
        if self.sites.len() + sites.len() <= MOST_SITES {
            self.pages[page as usize].lists[listing as usize] =
                (self.sites.len() as u32, sites.len() as u32 + 1);
            self.sites.extend(sites.iter().copied());
            (self.weights).extend((0..sites.len()).map(|it| weights.get(it).copied().unwrap_or(0)));
        }
    }
}

impl Board<'_> {
    /// Fills the list of sites from the notebook, or else by `make`, which returns how many places
    /// it found too near something. That count is not kept, as the notebook is shut when tallies are read.
    #[inline(always)]
    pub(super) fn list(
        &mut self,
        listing: Listing,
        make: impl FnOnce(&mut Self) -> usize,
    ) -> usize {
        if let Some((start, len)) = self.notebook.find(listing) {
            self.sites.copy_of(&self.notebook.sites, start, len);
            if matches!(listing, Listing::Exits) {
                self.weights.copy_of(&self.notebook.weights, start, len);
            }
            return 0;
        }
        let too_close = make(self);
        if let Some(page) = self.notebook.page {
            (self.notebook).write(page, listing, &self.sites, &self.weights);
        }
        too_close
    }
}
