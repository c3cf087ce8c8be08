{%- do depend_on_inputs() %}
{%- set rules = ref('calibration_rules') %}
{%- set query %}
    select
        scorer,
        {{ iso_date('min(window_from)') }} as first_day,
        {{ iso_date('max(as_of)') }} as last_day,
        min(case when rule <> 'reject' then raw_threshold end) as lowest_accepted,
        max(
            case when rule = 'reject' then coalesce(raw_threshold, {{ double_literal('Infinity') }}) end
        ) as highest_rejected
    from {{ rules }}
    group by scorer
{%- endset %}
{%- set spans = rows_of(rules, query) %}
{%- set rule_names = ['approve_above', 'accept', 'reject'] %}

with cut_offs as (
    {%- set per_version = 'scorer, scorer_version, calibrator_id, window_from, window_to, judged_from, mature_to, recent_after' %}
    select
        {{ per_version }},
        {%- for rule in rule_names %}
        coalesce(
            max(case when rule = '{{ rule }}' then raw_threshold end), {{ double_literal('Infinity') }}
        ) as {{ rule }}_from{{ ',' if not loop.last }}
        {%- endfor %}
    from {{ rules }}
    group by {{ per_version }}
)

{% for scorer in scorers() | selectattr('name', 'in', spans | map(attribute='scorer') | list) | list
    or [blank_scorer()] %}
{%- set span = spans | selectattr('scorer', '==', scorer.name) | first | default({}) %}
select /*+ broadcast(cut_offs) */
    cut_offs.calibrator_id,
    score >= approve_above_from as meets_approve_above,
    score >= accept_from as meets_accept,
    score < reject_from as meets_reject,
    coalesce(day > recent_after and day <= mature_to, true) as is_recent,
    case
        when not is_labelled or day > mature_to then 0
        when day >= judged_from or (is_holdout and coalesce(day <= window_to, true)) then 2
        else 1
    end as label_use,
    count(*) as n,
    {{ weighted_sum(scorer) }} as w,
    {{ weighted_sum(scorer, power=2) }} as ww,
    {{ weighted_sum(scorer, 'label') }} as wy
from ({{ scorer_rows(scorer, span.get('first_day'), span.get('last_day')) }}) as scorer_rows
inner join cut_offs
    on cut_offs.scorer = {{ text_literal(scorer.name) }} and scorer_rows.scorer_version = cut_offs.scorer_version
where
    coalesce(day >= window_from, true)
    and (score >= {{ double_literal(span.get('lowest_accepted')) }}
        or score < {{ double_literal(span.get('highest_rejected')) }})
group by 1, 2, 3, 4, 5, 6
{{ 'union all' if not loop.last }}
{% endfor %}
