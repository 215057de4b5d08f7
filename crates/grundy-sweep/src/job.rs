//! The division of a sweep among several runs.

use std::fmt;
use std::str::FromStr;

/// One of several runs that share a sweep: the I-th of N takes shards I, I + N, I + 2N and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Job {
    pub(crate) first: u32,
    pub(crate) step: u32,
}

impl Job {
    pub(crate) fn has(self, shard: u64) -> bool {
        self == Self::of(shard, self.step)
    }

    /// The one of `step` jobs that has this shard.
    pub(crate) fn of(shard: u64, step: u32) -> Self {
        Self { first: ((shard - 1) % u64::from(step)) as u32 + 1, step }
    }
}

impl FromStr for Job {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let job = |(first, step): (&str, &str)| {
            Some(Self { first: first.trim().parse().ok()?, step: step.trim().parse().ok()? })
        };
        let job = text.split_once('/').and_then(job);
        job.filter(|job| (1..=job.step).contains(&job.first))
            .ok_or("expected I/N with I from 1 to N, such as 3/100")
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.first, self.step)
    }
}
