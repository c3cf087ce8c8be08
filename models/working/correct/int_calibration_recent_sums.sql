{{ config(post_hook="{{ dbt_calibration._drop_kept_copy() }}") }}
{%- set kept = _kept() %}
{%- set fit_days = _fit_days(kept) %}
{%- set steps = _correctable_steps() %}
{%- set due = _scorers_to_correct(fit_days) %}
{%- set grids = _step_grids(steps) if due[0].name else {} %}
{%- do _add_terms(due, _registry_at_start()) %}

with all_days as ({{ fit_days }}),

fit_days as (select * from all_days where not is_kept),

steps as ({{ steps }}),

{%- set offsets %}
    {%- set columns = 'calibrator_id, segment_name, segment_value, paired_name, paired_value, log_odds, offset_intercept,'
        ~ ' offset_slope, n_offset_columns' %}
    select {{ columns }} from ({{ _kept_offsets() }}) as candidates
    union all
    select {{ columns }} from ({{ _records(_registry_at_start(), 'offset') }}) as registered
{%- endset %}

pooled as (
    {%- for scorer in due %}
    {%- set name = _text_literal(scorer.name) %}
    {%- set grid = grids.get(scorer.name, []) %}
    select fit_id, day, bin, is_off_scale, {{ _sums(['n', 'w', 'ww', 'wy', 'wp'], scorer.weight) }}
    from (
        select
            *,
            case
                when is_labelled and not is_off_scale
                    then cast({{ _clamp('floor(' ~ _finite_logit('probability') ~ ' + 1e-9)', -8, 7) }} as integer)
            end as bin
        from (
            select /*+ broadcast(fit_days, fit_steps) */
                fit_days.fit_id,
                scorer_rows.*,
                {{ _is_off_scale('raw_score') }} as is_off_scale,
                {{ _with_offsets(_step_probability('raw_score'), scorer.terms) }} as probability
            from (
                select *
                from ({{ _scorer_rows(scorer, scorer.first_day, scorer.last_day) }}) as scorer_rows
                where {{ _is_one_in(scorer.one_in | int, ['id', 'raw_score']) }}
            ) as scorer_rows
            inner join fit_days
                on fit_days.scorer = {{ name }} and {{ _same('scorer_rows', 'fit_days', ['scorer_version', 'day']) }}
                and {{ _is_one_in('fit_days.one_in', ['id', 'raw_score']) }}
            -- An inner join might be made first, with the steps of every fit.
            left join (
                {{ _step_lookup('select * from steps where scorer = ' ~ name, grid, ['calibrator_id', 'scale_from', 'scale_to']) }}
            ) as fit_steps on fit_days.fit_id = step__calibrator_id and {{ _step_matches('raw_score', grid) }}
            {{ _join_offsets(offsets, scorer.terms, _offset_columns(scorer), 'fit_days.fit_id') }}
        ) as fitted_rows
    ) as binned
    group by fit_id, day, bin, is_off_scale
    {{ 'union all' if not loop.last }}
    {%- endfor %}
),

sums as (
    {%- set by_day = 'over (partition by fit_id, day)' %}
    select
        fit_id,
        day,
        bin,
        {%- for name in ['n', 'w', 'ww', 'wy', 'wp'] %}
        sum(case when bin is not null then {{ name }} else 0 end) as {{ 'n_labelled' if name == 'n' else name }},
        {%- endfor %}
        {{ _as_double('sum(sum(n)) ' ~ by_day) }} as n_day,
        {{ _as_double('sum(sum(case when is_off_scale then n else 0 end)) ' ~ by_day) }} as n_off_scale
    from pooled
    group by fit_id, day, bin
)

select sums.*, fit_days.checksum, {{ _has_left_the_scale('n_off_scale', 'n_day') }} as is_off_scale_day, {{ _maker() }} as made_by
from sums
inner join fit_days on {{ _same('sums', 'fit_days', ['fit_id', 'day']) }}
{%- if kept %}
union all
select kept.*
from {{ kept }} as kept
inner join all_days on {{ _same('kept', 'all_days', ['fit_id', 'day']) }} and all_days.is_kept
{%- endif %}
