-- A contender's score estimates its Brier score on new rows from the fit rows alone: the error that it
-- has on them, plus twice the variance that each of its parameters absorbs (Mallows, 1973; Efron, 2004).
with windows as (select * from {{ ref('calibration_windows') }}),

isotonic as (
    select calibrator_id, sum(level * (w * level - 2 * wy) + 2 * level * (1 - level) * ww / w) as loss
    from {{ ref('calibration_blocks') }}
    group by calibrator_id
),

predicted as (
    select
        bands.*,
        case when sigmoids.is_probability then {{ flush_tiny('bands.score') }} end as x,
        {{ sigmoid_at('bands.score') }} as p
    from {{ ref('calibration_bands').render() }} as bands
    inner join {{ ref('calibration_sigmoids').render() }} as sigmoids on bands.calibrator_id = sigmoids.calibrator_id
),

smooth as (
    select
        calibrator_id,
        sum(p * (w * p - 2 * wy)) + 4 * sum(ww * power(p * (1 - p), 2)) / sum(w * p * (1 - p)) as sigmoid_loss,
        sum(x * (w * x - 2 * wy)) as identity_loss
    from predicted
    group by calibrator_id
),

scored as (
    select
        windows.calibrator_id,
        windows.method,
        (windows.fit_wyy + isotonic.loss) / windows.fit_w as brier_isotonic,
        (windows.fit_wyy + smooth.sigmoid_loss) / windows.fit_w as brier_sigmoid,
        (windows.fit_wyy + smooth.identity_loss) / windows.fit_w as brier_identity
    from windows
    left join isotonic on windows.calibrator_id = isotonic.calibrator_id
    left join smooth on windows.calibrator_id = smooth.calibrator_id
)

select
    calibrator_id,
    case
        when method <> 'auto' then method
        when brier_identity < least(brier_isotonic, brier_sigmoid) - 1e-9 then 'identity'
        when brier_sigmoid < brier_isotonic - 1e-9 then 'sigmoid'
        else 'isotonic'
    end as method,
    method = 'auto' as is_auto,
    brier_isotonic,
    brier_sigmoid,
    brier_identity
from scored
