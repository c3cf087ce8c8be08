{%- set parts = 128 %}
{%- set ordered = 'partition by calibrator_id order by knot' %}

with fits as (
    select
        sigmoids.*,
        contenders.method,
        contenders.is_auto,
        windows.fit_min,
        windows.fit_max,
        {{ logistic('sigmoids.intercept') }} as lowest,
        {{ logistic('sigmoids.intercept + sigmoids.slope') }} as highest
    from {{ ref('calibration_sigmoids').render() }} as sigmoids
    inner join {{ ref('calibration_contenders').render() }} as contenders
        on sigmoids.calibrator_id = contenders.calibrator_id
    inner join {{ ref('calibration_windows').render() }} as windows on sigmoids.calibrator_id = windows.calibrator_id
    where contenders.method = 'sigmoid' or (contenders.method = 'identity' and sigmoids.is_probability)
),

numbered as ({{ expand('fits', 0, 2 * parts - 1, 'knot_no') }}),

-- Half the knots are even in the feature and half in the probability, so straight lines follow the curve closely.
featured as (
    select
        *,
        feature_min + (feature_max - feature_min) * case
            when knot_no < {{ parts }} then knot_no / {{ double_literal(parts) }}
            when slope > 1e-6 then {{ clamp(
                '(' ~ logit('lowest + (highest - lowest) * (knot_no - ' ~ (parts - 0.5) ~ ') / ' ~ parts)
                ~ ' - intercept) / slope', 0, 1
            ) }}
            else 0
        end as feature
    from numbered
),

knots as (
    select distinct
        calibrator_id,
        case
            when feature <= feature_min then fit_min
            else {{ clamp(
                'case when is_probability then ' ~ logistic('feature') ~ ' else feature end', 'fit_min', 'fit_max'
            ) }}
        end as knot
    from featured
    union distinct
    select calibrator_id, fit_max as knot from fits
),

valued as (
    select
        knots.*,
        fits.fit_max,
        case
            when fits.method = 'sigmoid' then {{ sigmoid_at('knots.knot') }}
            -- A default must not promise certainty, which would make log loss infinite.
            when fits.is_auto then {{ clamp(
                'knots.knot', 'least(1e-9, fits.fit_min + 1e-12)', 'greatest(1 - 1e-9, fits.fit_max - 1e-12)'
            ) }}
            else knots.knot
        end as at_knot
    from knots
    inner join fits on knots.calibrator_id = fits.calibrator_id
),

rising as (
    select *, max(at_knot) over ({{ ordered }} rows unbounded preceding) as probability_from from valued
),

steps as (
    select
        calibrator_id,
        knot as score_from,
        coalesce(lead(knot) over ({{ ordered }}), {{ just_above('fit_max') }}) as score_to,
        probability_from,
        coalesce(lead(probability_from) over ({{ ordered }}), probability_from) as probability_to
    from rising
)

select
    calibrator_id,
    score_from,
    score_to,
    (probability_from + probability_to) / 2 as probability,
    probability_from,
    probability_to
from steps
