{{ config(materialized='view') }}

select
    scorer,
    scorer_version,
    calibrator_id,
    kind,
    bin,
    bin_from,
    bin_to,
    n,
    mean_predicted,
    mean_observed,
    observed_lower,
    observed_upper
from ({{ records(registry(), 'bin') }}) as bins
