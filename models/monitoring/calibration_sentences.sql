with findings as (
    select
        *,
        case
            when calibrator_id is null then 'no_calibrator'
            when drift_status = 'drift' then 'drift'
            when is_stale then 'stale'
            when failed_gate <> 'enough_labels' then 'rejected'
            when rule_status = 'failing' then 'rule_failing'
            when is_dated then coalesce(drift_status, 'awaiting_labels')
            else 'ok'
        end as status,
        'Calibrator ' || calibrator_id || case when is_pinned then ' (pinned)' else '' end as subject,
        'probabilities are ' || direction || ' (ECE ' || {{ decimals('ece') }} || ', limit '
            || {{ decimals('ece_limit') }} || ')' as error,
        coalesce('; ' || segment_finding, '') as about_segments,
        coalesce('; ' || rule_message, '') as about_rules,
        case
            when is_newly_configured and fit_from is null
                then '; rows up to ' || {{ iso_date('last_day') }}
                    || ' keep their probabilities from the old settings, unless you reset the registry'
            else ''
        end as about_settings,
        coalesce('; the last refit was rejected by ' || failed_gate || ' because ' || gate_message, '') as about_refit
    from {{ ref('calibration_findings') }}
),

advised as (
    select
        *,
        case
            when failed_gate is not null and fit_from is not null then ''
            when is_pinned then '; remove the pin and set fit_from: ' || {{ iso_date('shift_day') }}
                || ', the likely day of the shift'
            else '; the shift began about ' || {{ iso_date('shift_day') }}
                || ', so if it is here to stay set fit_from: ' || {{ iso_date('shift_day') }}
        end as way_out
    from findings
),

unread as (
    select settings.scorer, coalesce(sum(days.n_rows), 0) as n_rows
    from {{ ref('calibration_settings').render() }} as settings
    left join {{ ref('calibration_input_days').render() }} as days on settings.scorer = days.scorer
    where settings.scorer not in (select scorer from findings)
    group by settings.scorer
)

select
    scorer,
    scorer_version,
    calibrator_id,
    last_day,
    drift_status,
    status,
    case status
        when 'no_calibrator' then 'This version has no calibrator, so its rows get no probability'
        when 'drift' then 'Drift since ' || {{ iso_date('since') }} || ': ' || error || coalesce(way_out, '')
        when 'warning' then 'Early warning since ' || {{ iso_date('since') }} || ': ' || error || coalesce(way_out, '')
        when 'stale' then subject || ' is stale, since two scheduled refits have passed it by'
            || case when is_pinned then '; remove the pin to serve a newer one' else '' end
        when 'rule_failing' then subject || ' is live'
            || case when drift_status = 'warning' then ', but ' || error else '' end
        when 'rejected' then subject || ' is still live'
        when 'awaiting_labels' then subject || ' is live from ' || coalesce({{ iso_date('valid_from') }}, 'now')
            || ', and no labels have come in to judge it by yet'
        when 'too_few_labels' then subject || ' is live, and ' || {{ whole('n_labelled') }}
            || ' recent labels are too few to judge it by (100 are needed)'
        else subject || case
            when is_dated then ' is holding up, with ECE ' || {{ decimals('ece') }} || ' on recent labels'
            else ' passed its gates, and with scored_at it would also be watched for drift'
        end
    end || about_segments || about_rules || about_settings || about_refit || '.' as message
from advised

union all

select
    scorer,
    null as scorer_version,
    null as calibrator_id,
    null as last_day,
    null as drift_status,
    'no_rows' as status,
    case
        when n_rows = 0 then 'The input is empty, so there is nothing to calibrate: check the table and any where setting.'
        else 'None of the ' || {{ whole('n_rows') }}
            || ' input rows has a version and a recent date: check scored_at, version and calibration_as_of.'
    end as message
from unread
