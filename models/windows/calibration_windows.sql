{%- set schedule = ref('calibration_schedule') %}
{%- for row in rows_of(schedule,
    'select scorer, count(*) as n from ' ~ schedule ~ " where reason = 'replay' group by scorer, scorer_version"
) if is_building() and row.n > stated_limit('replayed_refits') %}
    {%- do refuse(row.scorer,
        '`replay_from` asks for ' ~ row.n ~ ' refits, past the limit of ' ~ stated_limit('replayed_refits')
            ~ ' replayed refits. Set a later date.'
    ) %}
{%- endfor %}

with schedule as (select * from {{ schedule }}),

lineages as (select * from {{ ref('calibration_lineages') }}),

days as (select * from {{ ref('calibration_input_days') }}),

earlier_attempts as (
    select attempt_key, count(*) as n from {{ ref('calibration_history') }} group by attempt_key
),

cuts as (
    select
        schedule.*,
        greatest(
            schedule.as_of - lineages.label_delay_days - lineages.window_days + 1, lineages.fit_from
        ) as window_from,
        schedule.as_of - lineages.label_delay_days as window_to
    from schedule
    inner join lineages on schedule.scorer = lineages.scorer and schedule.scorer_version = lineages.scorer_version
),

summed as (
    {%- set cut = 'cuts.scorer, cuts.scorer_version, cuts.reason, cuts.period, cuts.as_of, cuts.valid_from, cuts.window_from, cuts.window_to' %}
    select
        {{ cut }},
        {%- for name in ['n_rows', 'n_fit', 'n_holdout', 'n_invalid_score', 'n_invalid_label', 'n_invalid_weight',
            'checksum'] %}
        cast(coalesce(sum(days.{{ name }}), 0) as bigint) as {{ name }},
        {%- endfor %}
        {%- for name in ['fit_w', 'fit_ww', 'fit_wy', 'fit_wwy', 'fit_wyy'] %}
        coalesce(sum(days.{{ name }}), 0) as {{ name }},
        {%- endfor %}
        min(days.fit_min) as fit_min,
        max(days.fit_max) as fit_max,
        min(days.labelled_min) as labelled_min,
        max(days.labelled_max) as labelled_max
    from cuts
    left join days
        on cuts.scorer = days.scorer
        and cuts.scorer_version = days.scorer_version
        and (cuts.as_of is null or days.day between cuts.window_from and cuts.window_to)
    group by {{ cut }}
),

keyed as (
    select
        summed.*,
        {%- for name in ['score_key', 'fit_key', 'input_key', 'method', 'refit', 'min_labels', 'is_in_use',
            'last_attempt_key'] %}
        lineages.{{ name }},
        {%- endfor %}
        {{ digest([
            'summed.scorer', 'summed.scorer_version', 'lineages.score_key', 'lineages.fit_key',
            iso_date('summed.as_of'), 'summed.checksum'
        ]) }} as attempt_key
    from summed
    inner join lineages on summed.scorer = lineages.scorer and summed.scorer_version = lineages.scorer_version
),

untried as (
    select
        keyed.*,
        coalesce(earlier_attempts.n, 0) as n_earlier,
        min(case when keyed.reason = 'replay' and keyed.n_fit >= keyed.min_labels then keyed.as_of end)
            over (partition by keyed.scorer, keyed.scorer_version) as first_full_replay
    from keyed
    left join earlier_attempts on keyed.attempt_key = earlier_attempts.attempt_key
    where
        case keyed.reason
            when 'replay' then earlier_attempts.n is null
            when 'forced' then true
            else keyed.attempt_key is distinct from keyed.last_attempt_key
        end
)

select
    'c' || substr({{ digest(['attempt_key', 'n_earlier']) }}, 1, 11) as calibrator_id,
    *,
    {{ effective_count('fit_w', 'fit_ww') }} as n_effective,
    coalesce(labelled_min >= 0 and labelled_max <= 1, false) as is_probability,
    case when method = 'isotonic_flat' then 0 else fit_w / nullif(n_fit, 0) end as pseudo_weight
from untried
where
    case
        when reason = 'replay' then refit <> 'manual' or as_of = first_full_replay
        -- A replay stands in for the first fit, and a retired version gets one only if it can pass.
        else first_full_replay is null and (is_in_use or n_fit >= min_labels)
    end
