-- depends_on: {{ ref('calibration_settings') }}

with grouped as (
    {%- for scorer in scorers() or [blank_scorer()] %}
    {%- set values = ['raw_score', 'label'] + (['weight'] if scorer.weight else []) %}
    select
        {{ as_text(text_literal(scorer.name)) }} as scorer,
        scorer_version,
        day,
        role,
        problem,
        count(*) as n,
        {{ weighted_sum(scorer) }} as w,
        {{ weighted_sum(scorer, power=2) }} as ww,
        {{ weighted_sum(scorer, 'label') }} as wy,
        {{ weighted_sum(scorer, 'label', power=2) }} as wwy,
        {{ weighted_sum(scorer, 'label * label') }} as wyy,
        min(score) as score_min,
        max(score) as score_max,
        sum({{ small_hash(values + ['role']) }}) as checksum,
        {{ 'sum(' ~ small_hash(values + segment_columns(scorer)) ~ ')' if scorer.segments else 0 }} as segment_checksum
    from (
        select
            *,
            case when not is_labelled then 0 when is_holdout then 2 else 1 end as role,
            {{ row_problems() }} as problem
        from ({{ scorer_rows(scorer) }}) as scorer_rows
    ) as classified
    group by scorer_version, day, role, problem
    {{ 'union all' if not loop.last }}
    {%- endfor %}
)

select
    scorer,
    scorer_version,
    day,
    cast(sum(n) as bigint) as n_rows,
    cast(sum(case when role = 1 then n else 0 end) as bigint) as n_fit,
    cast(sum(case when role = 2 then n else 0 end) as bigint) as n_holdout,
    {%- for name in ['w', 'ww', 'wy', 'wwy', 'wyy'] %}
    sum(case when role = 1 then {{ name }} else 0 end) as fit_{{ name }},
    {%- endfor %}
    min(case when role = 1 then score_min end) as fit_min,
    max(case when role = 1 then score_max end) as fit_max,
    min(case when role > 0 then score_min end) as labelled_min,
    max(case when role > 0 then score_max end) as labelled_max,
    {%- for issue in row_issues() %}
    cast(
        sum(case when problem % {{ 2 ** loop.index }} >= {{ 2 ** loop.index0 }} then n else 0 end) as bigint
    ) as n_{{ issue }},
    {%- endfor %}
    cast(sum(checksum + problem * n) as bigint) as checksum,
    cast(sum(segment_checksum) as bigint) as segment_checksum
from grouped
group by scorer, scorer_version, day
