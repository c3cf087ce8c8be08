{%- set series = ['scorer', 'scorer_version', 'epoch', 'segment_name', 'segment_value'] %}
{%- set keys = series | join(', ') %}
{%- set counts = ['n', 'n_served', 'n_out_of_range', 'n_approved'] %}
{%- set labelled = day_sum_names(labelled_only=true) %}

with days as (
    select * from {{ ref('calibration_monitored_days') }} where is_watched
),

by_bin as (
    select
        {{ keys }},
        coalesce(bin, 0) as bin,
        day,
        {%- for name in counts + labelled %}
        sum({{ name }}) as {{ name }}{{ ',' if not loop.last }}
        {%- endfor %}
    from {{ ref('calibration_current_sums') }}
    where is_watched
    group by {{ keys }}, coalesce(bin, 0), day
),

lives as (
    select {{ keys }}, bin, min(day) as first_day, max(day) as last_day from by_bin group by {{ keys }}, bin
),

-- A bin counts towards a window even on a day when it has no rows.
filled as (
    select
        lives.{{ series | join(', lives.') }},
        lives.bin,
        days.day,
        days.monitor_days,
        {%- for name in counts + labelled %}
        coalesce(by_bin.{{ name }}, 0) as {{ name }}{{ ',' if not loop.last }}
        {%- endfor %}
    from lives
    inner join days
        on {{ same('lives', 'days', ['scorer', 'scorer_version', 'epoch']) }}
        and days.day between lives.first_day and lives.last_day + (days.monitor_days - 1)
    left join by_bin on {{ same('lives', 'by_bin', series + ['bin']) }} and days.day = by_bin.day
),

rolled as (
    {{ rolling_sums('filled', keys ~ ', bin', counts + labelled, ['w', 'ww', 'wy', 'wp', 'v']) }}
)

select
    {{ keys }},
    day,
    sum(wy - wp) / sqrt(nullif(sum(v), 0)) as day_z,
    {%- for prefix in ['long_', 'short_'] %}
    {{ ece_columns(prefix) }},
    {{ effective_count('sum(' ~ prefix ~ 'w)', 'sum(' ~ prefix ~ 'ww)') }} as {{ prefix }}n_effective,
    {%- endfor %}
    sum(long_n_labelled) as long_n_labelled,
    sum(long_squared_error) / nullif(sum(long_w), 0) as brier,
    {%- for name in counts %}
    sum(long_{{ name }}) as {{ name }}{{ ',' if not loop.last }}
    {%- endfor %}
from rolled
group by {{ keys }}, day
having sum(long_n) > 0
