with lineages as (select * from {{ ref('int_calibration_lineages') }}),

spans as ({{ _live_calibrators(_registry()) }})

select
    {%- for name in ['lineage_id', 'scorer', 'scorer_version', 'is_dated', 'as_of', 'monitor_days',
        'approve_above', 'accept_above', 'reject_below', 'target_precision'] %}
    lineages.{{ name }},
    {%- endfor %}
    {%- for name in ['calibrator_id', 'fit_id', 'event', 'reason', 'period', 'span', 'epoch', 'valid_from', 'has_offsets', 'design_effect',
        'corrects_id', 'correction_offset', 'correction_tilt', 'corrected_from', 'moved_on'] %}
    spans.{{ name }},
    {%- endfor %}
    {{ _digest(['spans.calibrator_id', 'approve_above', 'accept_above', 'reject_below', 'target_precision']) }} as rules_key,
    least(lineages.settled_to, lineages.as_of) as mature_to,
    -- A calibrator fitted before the scorer had dates has no window, and is judged on the rows that one would hold.
    case when lineages.is_dated then coalesce(spans.window_from, lineages.as_of - lineages.window_days) end as window_from,
    -- A correction says that the rows before its move no longer apply.
    case when spans.moved_on is null then spans.window_to else spans.window_from - 1 end as window_to,
    -- Like drift, the check starts afresh at a pin, and leaves out the days since the fit.
    case spans.event
        when 'promote' then spans.window_to + 1
        when 'correct' then coalesce(spans.moved_on, spans.valid_from)
        else spans.valid_from
    end as judged_from
from lineages
inner join spans on lineages.lineage_id = spans.lineage_id
