with issues as (select * from {{ ref('calibration_input_issues') }}),

facts as (
    select
        windows.calibrator_id,
        windows.n_fit,
        windows.min_labels,
        windows.n_invalid_label,
        windows.n_invalid_weight,
        windows.labelled_min,
        windows.labelled_max,
        windows.method = 'identity' and windows.n_fit > 0 and not windows.is_probability as is_not_probability,
        settings.waived,
        ' labels (' || settings.label || ' in ' || settings.origin || ')' as labels_text,
        ' weights (' || settings.weight || ' in ' || settings.origin || ')' as weights_text,
        bad_labels.example as bad_label,
        bad_weights.example as bad_weight,
        labels.is_enough,
        labels.finding,
        labels.advice,
        steps.calibrator_id is not null as has_steps,
        steps.n_falls,
        steps.n_miscounted,
        steps.share_uncovered,
        signal.auc_fit,
        greatest(
            0.55,
            0.5 + 3 * sqrt(
                (labels.n_positive + labels.n_negative + 1) / nullif(12 * labels.n_positive * labels.n_negative, 0)
            )
        ) as auc_needed,
        signal.drop_z,
        signal.drop_from,
        signal.drop_to,
        signal.rate_below,
        signal.rate_above,
        abs(metrics.auc_cal - metrics.auc_raw) as auc_moved,
        metrics.auc_allowance,
        metrics.ece_cal,
        greatest({{ ece_tolerated('settings.max_ece', 'metrics.mean_predicted') }}, metrics.ece_by_chance) as ece_limit
    from {{ ref('calibration_windows').render() }} as windows
    inner join {{ ref('calibration_settings').render() }} as settings on windows.scorer = settings.scorer
    inner join {{ ref('calibration_label_counts').render() }} as labels on windows.calibrator_id = labels.calibrator_id
    inner join {{ ref('calibration_holdout_metrics').render() }} as metrics
        on windows.calibrator_id = metrics.calibrator_id
    left join {{ ref('calibration_step_checks').render() }} as steps on windows.calibrator_id = steps.calibrator_id
    left join {{ ref('calibration_signal').render() }} as signal on windows.calibrator_id = signal.calibrator_id
    left join issues as bad_labels on windows.scorer = bad_labels.scorer and bad_labels.issue = 'invalid_label'
    left join issues as bad_weights on windows.scorer = bad_weights.scorer and bad_weights.issue = 'invalid_weight'
),

results as (
    select
        calibrator_id,
        'valid_input' as gate,
        {{ as_double('n_invalid_label + n_invalid_weight') }} as value,
        {{ double_literal(0) }} as threshold,
        n_invalid_label + n_invalid_weight = 0 and not is_not_probability as passed,
        case
            when n_invalid_label > 0 then {{ whole('n_invalid_label') }} || labels_text
                || ' cannot be read (limit 0), such as "' || coalesce(bad_label, '') || '"'
            when n_invalid_weight > 0 then {{ whole('n_invalid_weight') }} || weights_text
                || ' are negative or cannot be read (limit 0), such as "' || coalesce(bad_weight, '') || '"'
            when is_not_probability then 'the scores run from ' || {{ score_text('labelled_min') }} || ' to '
                || {{ score_text('labelled_max') }} || ', outside [0, 1]'
            else 'every label and weight can be read'
        end as finding,
        case
            when n_invalid_label > 0
                then 'use true/false or numbers in [0, 1], or set positive_label; with classes, each label must be one of them'
            when n_invalid_weight > 0 then 'give every labelled row a weight of 0 or more'
            else 'choose a method other than identity'
        end as advice
    from facts

    union all
    select calibrator_id, 'enough_labels', n_fit, min_labels, is_enough, finding, advice
    from facts

    union all
    select
        calibrator_id, 'coverage', share_uncovered, 0.02, share_uncovered <= 0.02,
        {{ percent('share_uncovered') }} || ' of rows (limit 2%) score outside the labelled range, '
        || {{ score_text('labelled_min') }} || ' to ' || {{ score_text('labelled_max') }},
        'label an audit sample of the rows that nobody reviews, and set weight'
    from facts

    union all
    select
        calibrator_id, 'has_signal', auc_fit, auc_needed, coalesce(auc_fit >= auc_needed, false),
        'AUC is ' || {{ decimals('auc_fit') }} || ' (at least ' || {{ decimals('auc_needed') }} || ' is needed)',
        case
            when 1 - auc_fit >= auc_needed then 'the score is inverted, so negate it or swap the label'
            else 'the score does not predict the label, so check both columns and the scorer'
        end
    from facts

    union all
    select
        calibrator_id, 'monotonic', drop_z, 4, drop_z <= 4,
        case
            when drop_z <= 4 then 'the observed rate rises with the score, within noise'
            else
                'the observed rate falls from ' || {{ decimals('rate_below') }} || ' to ' || {{ decimals('rate_above') }}
                || ' between scores ' || {{ score_text('drop_from') }} || ' and ' || {{ score_text('drop_to') }}
                || ' (z is ' || {{ decimals('drop_z', 1) }} || ', limit 4)'
        end,
        'fix the scorer in that range, since a calibrator cannot reorder scores'
    from facts

    union all
    select
        calibrator_id, 'auc_unchanged', auc_moved, auc_allowance,
        n_falls = 0 and coalesce(auc_moved <= auc_allowance, true),
        'held-out AUC moved by ' || {{ decimals('auc_moved', 6) }} || ' (limit ' || {{ decimals('auc_allowance', 6) }}
        || '), and the probability falls in ' || {{ whole('n_falls') }} || ' places (limit 0)',
        'the step table was altered, so run the whole package again with calibration_refit'
    from facts

    union all
    select
        calibrator_id, 'recount', n_miscounted, 0, n_miscounted = 0,
        {{ whole('n_miscounted') }} || ' steps (limit 0) disagree with a recount of the fit rows',
        'make sure that the input holds still during a build and that score and holdout are not random'
    from facts

    union all
    select
        calibrator_id, 'ece', ece_cal, ece_limit, ece_cal <= ece_limit,
        'held-out ECE is ' || {{ decimals('ece_cal') }} || ' (limit ' || {{ decimals('ece_limit') }} || ')',
        'check that holdout picks rows like the others, and that method suits the score'
    from facts
),

judged as (
    select
        results.*,
        facts.has_steps and facts.waived like '%,' || results.gate || ',%' as is_waived,
        results.gate in ('valid_input', 'enough_labels')
        or (results.passed is not null and facts.has_steps
            and (facts.is_enough or facts.waived like '%,enough_labels,%')) as is_judged
    from results
    inner join facts on results.calibrator_id = facts.calibrator_id
)

select
    calibrator_id,
    {{ as_text('gate') }} as gate,
    value,
    threshold,
    case when is_judged then passed end as passed,
    is_waived,
    case
        when not is_judged then 'not judged, for want of usable labels'
        when passed then finding
        else finding || ': ' || advice
    end as message
from judged
