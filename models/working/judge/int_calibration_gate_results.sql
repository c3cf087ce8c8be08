{% if _is_idle() %}
{{ _no_rows() }}
{% else %}
with issues as (select * from {{ ref('int_calibration_issues') }}),

lineages as (select * from {{ ref('int_calibration_lineages') }}),

windows as (select * from {{ ref('int_calibration_windows') }}),

fits as (select * from {{ ref('int_calibration_candidate_steps') }} where step = 1),

measures as (select * from {{ ref('int_calibration_measures') }}),

labels as ({{ _label_counts('windows', 'lineages') }}),

signal as ({{ _signal() }}),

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
        lineages.waived,
        ' labels (' || lineages.label || ' in ' || lineages.origin || ')' as labels_text,
        ' weights (' || lineages.weight || ' in ' || lineages.origin || ')' as weights_text,
        bad_labels.quotable as bad_label,
        bad_weights.quotable as bad_weight,
        coalesce(third_labels.n, 0) as n_third_label,
        third_labels.quotable as third_label,
        labels.is_enough,
        labels.finding as labels_finding,
        labels.advice as labels_advice,
        measures.has_steps,
        measures.n_falls,
        measures.n_miscounted,
        measures.share_uncovered,
        measures.hole_share,
        measures.hole_from,
        measures.hole_to,
        signal.auc_fit,
        windows.fit_wyy - signal.wyy_explained < 5e-4 * (windows.fit_wyy - windows.fit_wy * windows.fit_wy / nullif(windows.fit_w, 0))
            as is_leak,
        signal.brier_lost,
        windows.fit_wyy / nullif(windows.fit_w, 0) - power(windows.fit_wy / nullif(windows.fit_w, 0), 2) as brier_constant,
        fits.brier_isotonic,
        case fits.method when 'sigmoid' then fits.brier_sigmoid when 'identity' then fits.brier_identity end as brier_smooth,
        greatest(
            0.55,
            0.5 + 3 * sqrt(coalesce(
                measures.design_effect * (labels.n_positive + labels.n_negative + 1)
                / nullif(12 * labels.n_positive * labels.n_negative, 0), 0
            ))
        ) as auc_needed,
        signal.drop_z / sqrt(measures.design_effect) as drop_z,
        signal.drop_from,
        signal.drop_to,
        signal.rate_below,
        signal.rate_above,
        abs(measures.auc_cal - measures.auc_raw) as auc_moved,
        measures.auc_allowance,
        measures.ece_cal,
        measures.ece_limit
    from windows
    inner join lineages on windows.lineage_id = lineages.lineage_id
    inner join labels on windows.calibrator_id = labels.calibrator_id
    inner join measures on windows.calibrator_id = measures.calibrator_id
    left join fits on windows.calibrator_id = fits.calibrator_id
    left join signal on windows.calibrator_id = signal.calibrator_id
    {%- for alias, issue in [('bad_labels', 'invalid_label'), ('bad_weights', 'invalid_weight'), ('third_labels', 'third_label')] %}
    left join issues as {{ alias }} on windows.scorer = {{ alias }}.scorer and {{ alias }}.issue = '{{ issue }}'
    {%- endfor %}
),

results as (
    {%- set gates = _gates() %}
    select
        facts.*,
        gates.gate,
        {%- for part in ['value', 'threshold', 'passed', 'finding', 'advice'] %}
        case gates.gate
            {%- for name, gate in gates.items() %}
            when '{{ name }}' then {{ _as_double(gate[part]) if part in ['value', 'threshold'] else gate[part] }}
            {%- endfor %}
        end as {{ part }}{{ ',' if not loop.last }}
        {%- endfor %}
    from facts
    cross join ({{ _literal_values('gate', gates) }}) as gates
),

judged as (
    select
        *,
        has_steps and waived like '%,' || gate || ',%' as is_waived,
        gate in ('valid_input', 'enough_labels')
        or (passed is not null and has_steps and (is_enough or waived like '%,enough_labels,%')) as is_judged
    from results
)

select
    calibrator_id,
    gate,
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
union all
select * from ({{ _offset_checks() }}) as offset_checks
{% endif %}
