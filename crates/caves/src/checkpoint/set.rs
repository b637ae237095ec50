//! Whether some shards make one whole sweep.

use std::path::PathBuf;

use super::{CheckpointError, Plan};

/// How many missing shards are named.
const MOST_NAMED: usize = 10;

/// Refuses missing, repeated or mismatched shards. `files` are in the order of their shards.
pub(super) fn check_set(files: &[(PathBuf, Plan)]) -> Result<(), CheckpointError> {
    let (first_path, first) = files.first().ok_or(CheckpointError::NoShards)?;
    for (path, plan) in files {
        if let Some(difference) = (plan.difference(first)).or(plan.difference_in_footing(first)) {
            return Err(CheckpointError::Stranger {
                path: path.clone(),
                first: first_path.clone(),
                difference,
            });
        }
    }
    if let Some([(one, plan), (other, _)]) = files
        .windows(2)
        .find(|pair| pair[0].1.shard() == pair[1].1.shard())
    {
        return Err(CheckpointError::Repeated {
            shard: plan.shard(),
            paths: [one.clone(), other.clone()],
        });
    }
    let total = first.shard().count();
    let is_missing = |number: &u32| {
        files
            .binary_search_by_key(number, |(_, plan)| plan.shard().number())
            .is_err()
    };
    let named = (1..=total).filter(is_missing).take(MOST_NAMED);
    match total as usize - files.len() {
        0 => Ok(()),
        count => Err(CheckpointError::Missing {
            count,
            first: named.map(|number| format!("{number}/{total}")).collect(),
        }),
    }
}
