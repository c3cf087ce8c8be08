{% if _is_idle() %}
{{ _no_rows() }}
{% else %}
{%- set per_fit = 'over (partition by calibrator_id)' %}

with windows as (select * from {{ ref('int_calibration_windows') }}),

fit_bands as ({{ _bands() }}),

cores as ({{ _core_scores('windows', 'fit_bands') }}),

fits as (
    select
        *,
        {{ _sigmoid_feature('core_min') }} as feature_min,
        {{ _sigmoid_feature('core_max') }} as feature_max
    from cores
),

featured as (
    select bands.*, {{ _scaled_feature('bands.score') }} as feature
    from fit_bands as bands
    inner join fits on bands.calibrator_id = fits.calibrator_id
    where bands.score_min >= fits.core_min and bands.score_max <= fits.core_max
),

-- Groups that are narrow both in rows and in the feature. The odd count keeps round scores off their edges.
pooled as (
    select calibrator_id, sum(w) as w, sum(wy) as wy, sum(w * feature) / sum(w) as feature, sum(n) as n
    from featured
    group by calibrator_id, floor(share_below * 255.37), floor(feature * 255.37)
),

-- Iteratively reweighted least squares, from each group's smoothed rate (McCullagh and Nelder, 1989).
smoothed as (
    select
        *,
        sum(w * feature) {{ per_fit }} / sum(w) {{ per_fit }} as centre,
        {{ _logit('(n * wy / w + 0.5) / (n + 1)') }} as log_odds
    from pooled
),

{%- set one_round %}
    select
        calibrator_id, w, wy, feature, centre, slope,
        (z - slope * hx) / h as at_centre,
        (z - slope * hx) / h + slope * x as log_odds
    from (
        select *, coalesce((h * zx - hx * z) / nullif(greatest(h * hxx - hx * hx, 0), 0), 0) as slope
        from (
            select
                calibrator_id, w, wy, feature, centre, x,
                sum(w * p * (1 - p)) {{ per_fit }} as h,
                sum(w * p * (1 - p) * x) {{ per_fit }} as hx,
                sum(w * p * (1 - p) * x * x) {{ per_fit }} as hxx,
                sum(w * p * (1 - p) * log_odds + wy - w * p) {{ per_fit }} as z,
                sum((w * p * (1 - p) * log_odds + wy - w * p) * x) {{ per_fit }} as zx
            from (select *, feature - centre as x, {{ _logistic('log_odds') }} as p from previous) as predicted
        ) as summed
    ) as solved
{%- endset %}
{{ _chain('smoothed', [one_round] * 12, 'converged', at_once=4) }},

solutions as (
    select calibrator_id, max(slope) as slope, max(at_centre - slope * centre) as intercept, sum(wy) / sum(w) as rate
    from converged
    group by calibrator_id
)

-- A calibrator never falls, so the best one for an inverted score is flat.
select
    fits.*,
    greatest(solutions.slope, 0) as slope,
    case
        when solutions.slope > 0 then solutions.intercept
        else {{ _logit(_clamp('solutions.rate', '1e-9', '1 - 1e-9')) }}
    end as intercept
from fits
inner join solutions on fits.calibrator_id = solutions.calibrator_id
{% endif %}
