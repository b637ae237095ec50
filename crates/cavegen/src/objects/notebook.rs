//! The lists of places that have been made for maps that come up again.
//!
//! Where things can stand depends only on the map, the ship and the exits. The notebook has a page
//! for each map of the [tree](crate::map::MapTree), and turns to another as each of those is placed.
//! It is only quick while it fits in the cache, so pages are small and share their lists.

use std::collections::HashMap;
use std::num::NonZeroU16;

use super::lineup::Lineup;
use super::{Board, Site};
use crate::map::MapId;
use crate::rng::Rng;

/// With these a full notebook holds about 12 MB.
const MOST_PAGES: usize = 1 << 18;
const MOST_SITES: usize = 1 << 19;

/// What a list is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Listing {
    /// The next exit's places. They alone have weights.
    Exits,
    Special,
    Hard,
    Easy,
    Treasures,
}

/// A map with as much of the ship and the exits as is placed. Equal numbers mean the same of all that,
/// in one [`Memory`](crate::steps::Memory). They count up from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Situation(pub u32);

#[derive(Clone, Copy, Debug, Default)]
struct Page {
    /// By [`Listing`], counted from 1.
    lists: [Option<NonZeroU16>; 5],
    /// How many pages follow it, one for each place that the next thing can take, and the first of them.
    places: u16,
    next: u32,
}

/// A stretch of the sites and of the weights.
#[derive(Clone, Copy, Debug)]
struct Stretch {
    start: usize,
    len: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Notebook {
    pub page: Option<Situation>,
    floors: usize,
    /// By [`MapId`].
    first_pages: Vec<Option<Situation>>,
    pages: Vec<Page>,
    lists: Vec<Stretch>,
    numbers: HashMap<Box<[(Site, i32)]>, NonZeroU16>,
    sites: Lineup<Site>,
    weights: Lineup<i32>,
}

impl Notebook {
    /// For one of so many floors that share the room there is.
    pub fn new(floors: usize) -> Self {
        Self {
            floors,
            ..Self::default()
        }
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

    fn add_pages(&mut self, count: usize) -> Option<u32> {
        let first =
            Some(self.pages.len()).filter(|first| (first + count) * self.floors <= MOST_PAGES)?;
        self.pages.resize(first + count, Page::default());
        Some(first as u32)
    }

    /// Turns to the page for one of so many places.
    #[inline(always)]
    pub(super) fn turn(&mut self, chosen: usize, places: usize) {
        if let Some(Situation(page)) = self.page {
            let next = match self.pages[page as usize] {
                Page { places: 0, .. } => self.add_pages_after(page as usize, places),
                Page { next, .. } => Some(next),
            };
            self.page = next.map(|next| Situation(next + chosen as u32));
        }
    }

    #[cold]
    fn add_pages_after(&mut self, page: usize, count: usize) -> Option<u32> {
        let (places, next) = (count.try_into().ok()?, self.add_pages(count)?);
        (self.pages[page].places, self.pages[page].next) = (places, next);
        Some(next)
    }

    #[inline(always)]
    fn find(&self, Situation(page): Situation, listing: Listing) -> Option<Stretch> {
        let number = self.pages[page as usize].lists[listing as usize]?;
        Some(self.lists[usize::from(number.get() - 1)])
    }

    /// How long a list is, if it has been made.
    #[inline]
    pub(super) fn len_of(&self, listing: Listing) -> Option<usize> {
        Some(self.find(self.page?, listing)?.len)
    }

    /// The page that a map's ship and exits will lead to, of which so many are placed with a
    /// generator, if the notebook has all that it takes to tell.
    #[inline]
    pub fn leaf_ahead(&self, MapId(map): MapId, placed: usize, mut rng: Rng) -> Option<Situation> {
        let mut situation = (*self.first_pages.get(map as usize)?)?;
        for thing in 0..placed {
            let page = Some(&self.pages[situation.0 as usize]).filter(|it| it.places != 0)?;
            let chosen = match thing {
                0 => rng.pick(page.places.into()),
                _ => {
                    let Stretch { start, len } = self.find(situation, Listing::Exits)?;
                    self.weights.draw_among(start, len, &mut rng)?
                }
            };
            situation = Situation(page.next + chosen as u32);
        }
        Some(situation)
    }

    /// The pages of some maps with so many things placed in every way, if it has them all.
    pub fn every_page(
        &self,
        maps: impl Iterator<Item = MapId>,
        placed: usize,
    ) -> Option<Vec<Situation>> {
        let firsts = maps.map(|MapId(map)| *self.first_pages.get(map as usize)?);
        let mut situations: Vec<Situation> = firsts.collect::<Option<_>>()?;
        for _ in 0..placed {
            for Situation(page) in std::mem::take(&mut situations) {
                let Page { places, next, .. } = self.pages[page as usize];
                if places == 0 {
                    return None;
                }
                situations.extend((next..next + u32::from(places)).map(Situation));
            }
        }
        Some(situations)
    }

    #[cold]
    fn write(&mut self, page: Situation, listing: Listing, sites: &[Site], weights: &[i32]) {
        let (start, len) = (self.sites.len(), sites.len());
        let Some(new) = NonZeroU16::new((self.lists.len() + 1) as u16) else {
            return;
        };
        if (start + len) * self.floors > MOST_SITES {
            return;
        }
        let weight = |index: usize| {
            if listing == Listing::Exits {
                weights[index]
            } else {
                0
            }
        };
        let list = (0..len)
            .map(|index| (sites[index], weight(index)))
            .collect();
        let number = *self.numbers.entry(list).or_insert(new);
        if number == new {
            self.lists.push(Stretch { start, len });
            self.sites.extend(sites.iter().copied());
            self.weights.extend((0..len).map(weight));
        }
        self.pages[page.0 as usize].lists[listing as usize] = Some(number);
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
        let (notebook, page) = (&self.notebook, self.notebook.page);
        if let Some(Stretch { start, len }) = page.and_then(|it| notebook.find(it, listing)) {
            self.sites.copy_of(&notebook.sites, start, len);
            if listing == Listing::Exits {
                self.weights.copy_of(&notebook.weights, start, len);
            }
            return 0;
        }
        let too_close = make(self);
        if let Some(page) = page {
            (self.notebook).write(page, listing, &self.sites, &self.weights);
        }
        too_close
    }
}
