wire! {
    /// How a change that restarts, reimages or replaces instances goes through them.
    pub struct Rollout {
        pub pace: Pace,
        /// The largest share of the instances in one batch; null if there is none, or it is unknown.
        pub batch_percent: Option<u32>,
        /// The pause between two batches; null if there are no batches, or it is unknown.
        pub pause_seconds: Option<u32>,
        /// One entry, or with autoscale one for its minimum and one for its maximum. Empty when the
        /// number of instances is unknown.
        pub batches: Vec<Batches>,
        /// Whether the instances are an agent pool, whose running jobs are lost.
        pub loses_jobs: bool,
    }

    #[derive(Copy)]
    #[serde(rename_all = "kebab-case")]
    pub enum Pace {
        /// Terraform takes each instance in turn, with no health check.
        OneAtATime,
        /// Azure promises no order, and may take every instance together.
        AllAtOnce,
        /// A rolling upgrade.
        #[default]
        InBatches,
        /// A rolling upgrade that creates each batch anew before it deletes the old one.
        Surge,
    }

    /// A rollout for one number of instances. Zones and update domains can make batches smaller.
    #[derive(Copy)]
    pub struct Batches {
        pub instances: u32,
        /// How many batches there are.
        pub count: u32,
        /// How many instances a batch has. The last may have fewer.
        pub size: u32,
        pub pauses: u32,
        /// The time that the pauses alone take.
        pub paused_seconds: u32,
        /// The fewest instances that stay in service.
        pub least_capacity: u32,
    }
}

impl Rollout {
    /// The numbers in words: a sentence for each entry of `batches`, and one on lost jobs.
    pub fn sentences(&self) -> Vec<String> {
        let running = self.batches.iter().filter(|batches| batches.instances > 0);
        let mut sentences: Vec<_> = running.map(|batches| self.sentence(batches)).collect();
        if self.loses_jobs {
            sentences.push("This is an agent pool, so the jobs that are running are lost.".into());
        }
        sentences
    }

    fn sentence(&self, batches: &Batches) -> String {
        let Batches { instances, count, size, pauses, paused_seconds, least_capacity } = *batches;
        let mut parts = vec![match self.pace {
            Pace::OneAtATime => "one at a time".to_owned(),
            Pace::AllAtOnce => "possibly all at once".to_owned(),
            _ => format!("{} of up to {size}", counted(count, "batch", "batches")),
        }];
        parts.push(match least_capacity {
            0 => "none is sure to stay in service".into(),
            least => format!("at least {least} in service"),
        });
        if pauses > 0 {
            let time = match paused_seconds {
                0..120 => counted(paused_seconds, "second", "seconds"),
                _ => format!("{} minutes", paused_seconds.div_ceil(60)),
            };
            parts.push(format!("{time} of pauses"));
        }
        format!("With {}: {}.", counted(instances, "instance", "instances"), parts.join(", "))
    }
}

fn counted(count: u32, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
