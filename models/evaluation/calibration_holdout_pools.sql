-- depends_on: {{ ref('calibration_window_days') }}
-- depends_on: {{ ref('calibration_quantiles') }}
{%- set grids = candidate_grids() %}

{% for scorer in due_scorers() %}
select
    {{ window_id(scorer) }} as calibrator_id,
    raw_bin,
    calibrated_bin,
    min(score) as score,
    min(probability) as probability,
    max(probability) as probability_max,
    count(*) as n,
    {{ weighted_sum(scorer) }} as w,
    {{ weighted_sum(scorer, power=2) }} as ww,
    {{ weighted_sum(scorer, 'label') }} as wy,
    {{ weighted_sum(scorer, 'label * label') }} as wyy,
    {{ weighted_sum(scorer, 'raw_probability') }} as wx,
    {{ weighted_sum(scorer, squared('label - raw_probability')) }} as raw_error,
    {{ weighted_sum(scorer, 'probability') }} as wp,
    {{ weighted_sum(scorer, squared('label - probability')) }} as calibrated_error,
    {{ weighted_sum(scorer, label_variance('probability'), power=2) }} as v
from (
    select
        *,
        {{ band_of(scorer, cell_of(scorer)) if scorer.is_large else 'score' }} as pool,
        {{ bin_of('raw_probability', scorer.bins) }} as raw_bin,
        {{ bin_of('probability', scorer.bins) }} as calibrated_bin
    from (
        select *, case when score between 0 and 1 then score end as raw_probability
        from ({{ candidate_rows(scorer, grids, 'is_labelled and is_holdout') }}) as candidate_rows
    ) as held_out
) as binned
group by {{ per_window(scorer) }} step__step, pool, raw_bin, calibrated_bin
{{ 'union all' if not loop.last }}
{% endfor %}
