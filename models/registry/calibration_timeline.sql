{{ config(materialized='view') }}

select
    scorer,
    scorer_version,
    calibrator_id,
    event,
    cast(valid_from as timestamp) as valid_from,
    cast(valid_to as timestamp) as valid_to,
    span = 1 as is_first,
    is_last and {{ has_current_score('spans') }} as is_live,
    {{ has_current_score('spans') }} as has_current_score,
    recorded_at
from ({{ spans(registry()) }}) as spans
