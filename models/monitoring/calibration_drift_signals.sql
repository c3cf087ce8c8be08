{%- set series = 'partition by scorer, scorer_version, segment_name, segment_value' %}
{%- set recent = series ~ ' order by ' ~ day_number('day') ~ ' range between 55 preceding and current row' %}

with windows as (
    select
        *,
        power(day_z - lag(day_z) over ({{ series }}, day_z is null order by day), 2) / 2 as day_spread,
        case
            when segment_name = '' then 1
            else count(*) over (partition by scorer, scorer_version, day) - 1
        end as n_watched
    from {{ ref('calibration_drift_windows') }}
),

-- Labels that come in clusters spread more from day to day than independent ones, for which phi is 1.
clustered as (
    select
        *,
        greatest(1, coalesce(avg(day_spread) over ({{ recent }}), 1)) as phi,
        count(day_spread) over ({{ recent }}) as n_spreads
    from windows
),

inflated as (
    select
        clustered.*,
        days.calibrator_id,
        days.is_mature,
        settings.max_ece,
        -- phi is an estimate, so the fewer days it rests on, the more evidence an alarm needs.
        1 + 6 / (n_spreads + {{ double_literal(0.5) }}) as caution,
        {%- for prefix in ['long_', 'short_'] %}
        sqrt(phi * (1 + {{ prefix }}n_effective / fits.n_effective)) as {{ prefix }}inflation{{ ',' if not loop.last }}
        {%- endfor %}
    from clustered
    inner join {{ ref('calibration_monitored_days').render() }} as days
        on {{ same('clustered', 'days', ['scorer', 'scorer_version', 'day']) }}
    inner join {{ ref('calibration_settings').render() }} as settings on clustered.scorer = settings.scorer
    inner join ({{ records(registry(), 'event') }}) as fits on days.calibrator_id = fits.entry_id
),

tested as (
    select
        *,
        {%- for prefix in ['long_', 'short_'] %}
        {%- set error = 'sqrt(caution) * ' ~ prefix ~ 'inflation * ' ~ prefix ~ 'standard_error' %}
        {#- Among rare events a single label is a large step, and a normal tail understates chance. #}
        {%- set one_label = '1 / nullif(' ~ prefix ~ 'n_effective, 0)' %}
        {{ prefix }}ece - {{ one_label }}
        > {{ ece_by_chance(prefix ~ 'inflation * ' ~ prefix ~ 'ece_noise', error, 'n_watched') }}
        or abs({{ prefix }}bias) - {{ one_label }}
        > {{ z_among(3.5, 'n_watched') }} * {{ error }} as {{ prefix }}is_real,
        {%- endfor %}
        {{ ece_tolerated('max_ece', 'long_mean_predicted') }} as ece_limit
    from inflated
)

select
    *,
    case
        when not is_mature or long_n_labelled = 0 then 'awaiting_labels'
        when long_n_labelled < 100 then 'too_few_labels'
        when long_is_real and long_ece > ece_limit then 'drift'
        {%- for prefix in ['long_', 'short_'] %}
        when {{ prefix }}is_real and {{ prefix }}ece > least(0.02, {{ rarer_rate(prefix ~ 'mean_predicted') }} / 5)
            then 'warning'
        {%- endfor %}
        else 'ok'
    end as status
from tested
