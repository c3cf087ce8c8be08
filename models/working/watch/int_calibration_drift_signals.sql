{{ config(
    materialized='incremental' if _spares_rewriting() else 'table',
    on_schema_change='sync_all_columns',
    pre_hook="{{ dbt_calibration._discard_changed_days() }}",
    post_hook="{{ dbt_calibration._drop_kept_copy() }}",
) }}
{%- set windows = ['long_', 'short_', 'long_mended_'] %}
{%- set keys = ['lineage_id', 'segment_name', 'segment_value'] %}
{%- set series = 'partition by ' ~ keys | join(', ') %}
{%- set kept = _kept() %}
{%- set recent = series ~ ' order by ' ~ _day_number('day') ~ ' range between 55 preceding and current row' %}

with lineages as (select * from {{ ref('int_calibration_lineages') }}),

fits as ({{ _records(_registry(), 'event') }}),

watched_days as ({{ _watched_days() }}),

changes as ({{ _first_changes('watched_days', kept) }}),

due_days as (
    select watched_days.*
    from watched_days
    inner join changes on watched_days.lineage_id = changes.lineage_id and watched_days.day >= changes.first_day
),

reaches as (select lineage_id, min(day) - max(monitor_days) as day_before from due_days group by lineage_id),

due_sums as (
    select sums.*
    from ({{ _daily_sums() }}) as sums
    inner join reaches on sums.lineage_id = reaches.lineage_id and sums.day > reaches.day_before
),

drift_windows as ({{ _drift_windows('due_sums', 'due_days') }}),

day_scores as (
    select {{ keys | join(', ') }}, day, day_z from drift_windows
    {%- if kept %}
    union all
    select kept.{{ keys | join(', kept.') }}, kept.day, kept.day_z
    from {{ kept }} as kept
    inner join changes on kept.lineage_id = changes.lineage_id and kept.day between changes.first_day - 111 and changes.first_day - 1
    {%- endif %}
),

spreads as (
    {%- set before = 'over (' ~ series ~ ', day_z is null order by day)' %}
    select *, case when lag(day) {{ before }} >= day - 56 then power(day_z - lag(day_z) {{ before }}, 2) / 2 end as day_spread
    from day_scores
),

-- Labels that come in clusters spread more from day to day than independent ones, for which phi is 1.
clustered as (
    select
        drift_windows.*,
        phi,
        n_spreads,
        case
            when drift_windows.segment_name = '' then 1
            else count(*) over (partition by drift_windows.lineage_id, drift_windows.day) - 1
        end as n_watched
    from drift_windows
    inner join (
        select
            *,
            greatest(1, coalesce(avg(day_spread) over ({{ recent }}), 1)) as phi,
            count(day_spread) over ({{ recent }}) as n_spreads
        from spreads
    ) as smoothed on {{ _same('drift_windows', 'smoothed', keys + ['day']) }}
),

inflated as (
    select
        clustered.*,
        days.scorer,
        days.scorer_version,
        days.calibrator_id,
        days.is_mature,
        days.day_key,
        lineages.max_ece,
        replace(lineages.offset_columns, '|' || clustered.segment_name || '|', '') <> lineages.offset_columns as has_offsets,
        -- phi is an estimate, so the fewer days it rests on, the more evidence an alarm needs.
        1 + 6 / (n_spreads + {{ _double_literal(0.5) }}) as caution,
        {%- for prefix in windows %}
        sqrt(phi * (1 + {{ prefix }}n_effective / fits.n_effective)) as {{ prefix }}inflation{{ ',' if not loop.last }}
        {%- endfor %}
    from clustered
    inner join due_days as days on {{ _same('clustered', 'days', ['lineage_id', 'day']) }}
    inner join lineages on clustered.lineage_id = lineages.lineage_id
    inner join fits on days.calibrator_id = fits.entry_id
),

tested as (
    select
        *,
        {%- for prefix in windows %}
        {%- set error = 'sqrt(caution) * ' ~ prefix ~ 'inflation * ' ~ prefix ~ 'standard_error' %}
        {#- Among rare events a single label is a large step, and a normal tail understates chance. #}
        {%- set one_label = '1 / nullif(' ~ prefix ~ 'n_effective, 0)' %}
        {{ prefix }}ece - {{ one_label }}
        > {{ _ece_by_chance(prefix ~ 'inflation * ' ~ prefix ~ 'ece_noise', error, 'n_watched') }}
        or abs({{ prefix }}bias) - {{ one_label }}
        > {{ _z_among(3.5, 'n_watched') }} * {{ error }} as {{ prefix }}is_real,
        {%- endfor %}
        {{ _ece_tolerated('max_ece', 'long_mean_predicted') }} as ece_limit
    from inflated
)

{%- set columns %}
    {{ keys | join(', ') }}, day, scorer, scorer_version, calibrator_id, epoch, day_key, is_mature, has_offsets,
    n, n_served, n_out_of_range, n_approved, day_n_labelled, long_n_labelled, day_z, phi,
    long_ece, long_bias, long_mean_predicted, long_brier, long_is_real,
    short_ece, short_bias, ece_limit, ece_raw, brier_raw, ece_uncorrected
{%- endset %}

select
    {{ columns }},
    long_inflation * long_ece_noise as ece_noise,
    case
        when not is_mature or long_n_labelled = 0 then 'awaiting_labels'
        when long_n_labelled < 100 then 'too_few_labels'
        {%- set is_borne_out = 'long_mended_n_labelled >= 100 and not (long_mended_is_real and long_mended_ece > %s)' %}
        {%- set small = 'least(0.02, ' ~ _rarer_rate('long_mean_predicted') ~ ' / 5)' %}
        when long_is_real and long_ece > ece_limit and not ({{ is_borne_out % 'ece_limit' }}) then 'drift'
        when short_is_real and short_ece > least(0.02, {{ _rarer_rate('short_mean_predicted') }} / 5) then 'warning'
        when long_is_real and long_ece > {{ small }} then case when {{ is_borne_out % small }} then 'corrected' else 'warning' end
        else 'ok'
    end as status,
    {{ _maker() }} as made_by
from tested
{%- if kept and not is_incremental() %}
union all
select {{ columns }}, ece_noise, status, made_by
from {{ kept }} as kept
inner join changes using (lineage_id)
where kept.day < changes.first_day
{%- endif %}
