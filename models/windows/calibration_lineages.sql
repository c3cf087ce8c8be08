{%- set counts = ref('calibration_segment_counts') %}
{%- for row in rows_of(counts, 'select * from ' ~ counts ~ ' where n_values > ' ~ stated_limit('segment_values'))
    if is_building() %}
    {%- do refuse(row.scorer,
        'the segment ' ~ row.segment_name ~ ' is past the limit of ' ~ stated_limit('segment_values')
        ~ ' segment values. Group its values, or take it out of `segments`.'
    ) %}
{%- endfor %}

with settings as (select * from {{ ref('calibration_settings') }}),

days as (select * from {{ ref('calibration_input_days') }}),

history as (select * from {{ ref('calibration_history') }}),

pins as (
    {{ literal_rows(
        {'scorer': 'text', 'scorer_version': 'text', 'calibrator_id': 'text'},
        checked_pins(registry_beside(ref('calibration_history')))
    ) }}
),

-- A build that fits nothing leaves no trace in the registry, so each hands on how far builds have seen.
earlier_builds as (
    {{ literal_rows({'scorer': 'text', 'seen_to': 'date'}, rows_of(
        this, 'select scorer, ' ~ iso_date('max(seen_to)') ~ ' as seen_to from ' ~ this ~ ' group by scorer'
    )) }}
),

clocks as (
    select
        settings.scorer,
        max(days.day) as newest_day,
        case when settings.is_dated then coalesce({{ date_literal(requested_as_of()) }}, max(days.day)) end as as_of
    from settings
    left join days on settings.scorer = days.scorer and days.day <= {{ last_real_day() }}
    group by settings.scorer, settings.is_dated
),

seen as (
    select
        days.scorer,
        days.scorer_version,
        min(days.day) as first_day,
        max(days.day) as last_day,
        sum(days.checksum) as checksum
    from days
    inner join settings on days.scorer = settings.scorer
    inner join clocks on days.scorer = clocks.scorer
    where days.scorer_version is not null and (days.day <= clocks.as_of or not settings.is_dated)
    group by days.scorer, days.scorer_version
),

versions as (
    select scorer, scorer_version from seen
    union distinct
    select scorer, scorer_version from history
),

events as (
    select
        *,
        max(event_no) over (partition by scorer, scorer_version, score_key) as last_event_no,
        max(case when is_served then valid_from end)
            over (partition by scorer, scorer_version, score_key) as last_valid_from,
        row_number() over (
            partition by scorer, scorer_version, score_key, event in ('pin', 'unpin')
            order by event_no desc, recorded_at desc, entry_id desc
        ) as recency
    from history
),

last_promotions as (
    select *
    from (
        select *, row_number() over ({{ event_order('desc') }}) as recency from history where event = 'promote'
    ) as promotions
    where recency = 1
)

select
    settings.*,
    versions.scorer_version,
    clocks.as_of,
    clocks.newest_day,
    seen.first_day,
    seen.last_day,
    seen.scorer is not null
        and (not settings.is_dated or seen.last_day > clocks.as_of - settings.monitor_days) as is_in_use,
    {{ digest([iso_date('clocks.as_of'), 'seen.checksum']) }} as input_key,
    last_promotions.calibrator_id as last_promoted_id,
    last_attempts.event as last_event,
    last_attempts.as_of as last_as_of,
    last_attempts.period as last_period,
    last_attempts.fit_key as last_fit_key,
    last_attempts.attempt_key as last_attempt_key,
    last_attempts.input_key as last_input_key,
    coalesce(last_attempts.last_event_no, 0) as last_event_no,
    case when last_pins.event = 'pin' then last_pins.calibrator_id end as last_pinned_id,
    pins.calibrator_id as pinned_id,
    greatest(clocks.as_of, case when last_attempts.event is not null then earlier_builds.seen_to end) as seen_to,
    -- A run that looks back in time must not take over rows that later builds have served.
    case when settings.is_dated then greatest(
        case
            when last_attempts.event is not null
                and clocks.as_of < greatest(last_attempts.as_of, earlier_builds.seen_to)
                then clocks.newest_day + 1
        end,
        clocks.as_of + 1,
        last_attempts.last_valid_from
    ) end as next_valid_from
from versions
inner join settings on versions.scorer = settings.scorer
inner join clocks on versions.scorer = clocks.scorer
left join earlier_builds on versions.scorer = earlier_builds.scorer
left join seen on versions.scorer = seen.scorer and versions.scorer_version = seen.scorer_version
left join pins on versions.scorer = pins.scorer and versions.scorer_version = pins.scorer_version
left join last_promotions
    on versions.scorer = last_promotions.scorer
    and versions.scorer_version = last_promotions.scorer_version
    and settings.score_key = last_promotions.score_key
{%- for alias, kinds in [('last_attempts', "'promote', 'reject'"), ('last_pins', "'pin', 'unpin'")] %}
left join events as {{ alias }}
    on versions.scorer = {{ alias }}.scorer
    and versions.scorer_version = {{ alias }}.scorer_version
    and settings.score_key = {{ alias }}.score_key
    and {{ alias }}.event in ({{ kinds }})
    and {{ alias }}.recency = 1
{%- endfor %}
