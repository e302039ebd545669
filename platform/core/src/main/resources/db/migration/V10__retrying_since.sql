set local search_path = wasl;

-- When an attempt first ended without finishing the job. Time spent in the queue before that is no failure.
alter table jobs add column retrying_since timestamptz;
