{%- set registry = _registry_at_start() %}

with input_days as ({{ _input_days() }}),

crowded as (
    select scorer, min(segment_name) as crowded_segment
    from (
        select scorer, segment_name
        from {{ ref('int_calibration_scan') }}
        where kind = 'segment'
        group by scorer, segment_name
        having sum(n) > {{ _stated_limit('segment_values') }}
    ) as segments
    group by scorer
),

settings as ({{ _settings_rows() }}),

past_events as ({{ _with_current_ids(_records(registry, 'event')) }}),

past_lineages as ({{ _known_lineages(registry) }}),

seen_days as ({{ _seen_days(registry) }}),

past_states as ({{ _past_states('past_events', 'seen_days') }}),

seen_by_format_1 as ({{ _literal_rows({'scorer': 'text', 'seen_to': 'date'}, _seen_by_format_1()) }}),

clocks as ({{ _clocks('settings', 'input_days') }}),

visible_days as (
    select input_days.*, settings.refit, settings.replay_from, settings.finds_delay
    from input_days
    inner join settings on input_days.scorer = settings.scorer
    inner join clocks on input_days.scorer = clocks.scorer
    where input_days.scorer_version is not null and (input_days.day <= clocks.scorer_as_of or not settings.is_dated)
),

versions as ({{ _versions('visible_days') }}),

unsettled as ({{ _unsettled_labels('visible_days') }}),

identities as ({{ _identities('settings', 'input_days', 'versions', 'past_lineages', 'seen_days') }}),

checked_pins as ({{ _checked_pins('settings', 'identities', 'past_lineages', 'past_events') }}),

pin_mistakes as (select parent, min(mistake) as mistake from checked_pins group by parent),

joined as (
    select
        settings.*,
        identities.lineage_id,
        identities.scorer_version,
        identities.naming,
        identities.naming_no,
        identities.has_other_classes,
        identities.has_other_source,
        clocks.scorer_as_of,
        -- Each version has a clock of its own, which stops where its window can reach its last day.
        least(clocks.scorer_as_of, coalesce(versions.last_day + settings.label_delay_days, clocks.scorer_as_of)) as as_of,
        case
            when unsettled.is_endless then versions.first_day - 1
            else coalesce(unsettled.settled_to, clocks.scorer_as_of - settings.label_delay_days)
        end as settled_to,
        unsettled.late_class,
        clocks.has_strays,
        versions.n_labelled,
        clocks.newest_day,
        clocks.n_input_rows,
        crowded.crowded_segment,
        clocks.written_by,
        versions.first_day,
        versions.last_day,
        versions.scorer is not null
            and (not settings.is_dated or versions.last_day > clocks.scorer_as_of - settings.monitor_days) as is_in_use,
        {{ _digest([
            _iso_date('clocks.scorer_as_of') ~ ' || coalesce(' ~ _iso_date('unsettled.settled_to') ~ ", '')", 'versions.checksum'
        ]) }} as input_key,
        {%- for name in ['event', 'as_of', 'period', 'fit_key', 'attempt_key', 'input_key', 'valid_from', 'promoted_id',
            'pinned_id', 'corrects_id', 'correction_offset', 'correction_tilt'] %}
        past_states.last_{{ name }},
        {%- endfor %}
        coalesce(past_states.last_event_no, 0) as last_event_no,
        coalesce(past_states.has_seen_days, false) as has_seen_days,
        case when pin_mistakes.mistake is null then checked_pins.calibrator_id else past_states.last_pinned_id end
            as pinned_id,
        checked_pins.fit_id as pinned_fit_id,
        -- seen_to is the newest day that any build has served. Where nothing says, every row may have been.
        case
            when past_states.lineage_id is not null
                then coalesce(past_states.seen_to, seen_by_format_1.seen_to, clocks.newest_day)
        end as seen_to,
        -- A mistake that shows only in the data stops this scorer's fits. As an error it would stop serving too.
        case
            when crowded.crowded_segment is not null
                then 'the segment ' || crowded.crowded_segment || ' is past the limit of '
                    || '{{ _stated_limit("segment_values") }} segment values. Group its values, or take it out of `segments`'
            when past_states.last_promoted_id is null and versions.n_replays > {{ _stated_limit('replayed_refits') }}
                then '`replay_from` asks for ' || {{ _whole('versions.n_replays') }} || ' refits, past the limit of '
                    || '{{ _stated_limit("replayed_refits") }} replayed refits. Set a later date'
            else pin_mistakes.mistake
        end as refusal
    from settings
    inner join clocks on settings.scorer = clocks.scorer
    left join crowded on settings.scorer = crowded.scorer
    left join identities on settings.scorer = identities.scorer
    left join versions on {{ _same('identities', 'versions', ['scorer', 'scorer_version']) }}
    left join unsettled on {{ _same('identities', 'unsettled', ['scorer', 'scorer_version']) }}
    left join past_states on identities.lineage_id = past_states.lineage_id
    left join seen_by_format_1 on settings.scorer = seen_by_format_1.scorer
    left join pin_mistakes on settings.parent = pin_mistakes.parent
    left join checked_pins on identities.lineage_id = checked_pins.lineage_id and checked_pins.mistake is null
)

select
    *,
    -- A backdated refit starts after every row that may have been served, so served values never change.
    case when is_dated then {{ _greatest_known([
        'case when scorer_as_of < last_as_of or scorer_as_of < seen_to then ' ~ _greatest_known(['newest_day', 'seen_to']) ~ ' + 1 end',
        'scorer_as_of + 1',
        'last_valid_from',
    ]) }} end as next_valid_from,
    -- A version that has gone quiet while another has not is on its way out, and fails nothing.
    is_in_use and not coalesce(
        last_day <= scorer_as_of - short_days and max(last_day) over (partition by scorer) > scorer_as_of - short_days, false
    ) as is_active,
    {{ _as_timestamp(_text_literal(_build_time())) }} as built_at,
    {{ _as_text(_text_literal(invocation_id)) }} as build_id,
    {{ _as_text(_text_literal(_state_places())) }} as state_places
from joined
