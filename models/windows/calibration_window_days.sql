with windows as (select * from {{ ref('calibration_windows') }}),

days as (select * from {{ ref('calibration_input_days') }})

select windows.calibrator_id, days.scorer_version, days.day
from windows
inner join days
    on windows.scorer = days.scorer
    and windows.scorer_version = days.scorer_version
    and (windows.as_of is null or days.day between windows.window_from and windows.window_to)
where windows.n_fit > 0
