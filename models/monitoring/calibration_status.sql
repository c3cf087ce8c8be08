{{ config(materialized='view') }}

select
    scorer,
    scorer_version,
    calibrator_id,
    {{ as_text('status') }} as status,
    message,
    cast({{ days_from('last_day', 'cast(' ~ read_timestamp('current_timestamp') ~ ' as date)') }} as integer)
        as data_age_days
from {{ ref('calibration_sentences') }}
