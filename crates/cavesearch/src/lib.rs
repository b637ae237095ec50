//! Queries, sweeps, statistics and audits over Pikmin 2 cave seeds.
