{# One row per live calibrator and rule, with its cut-offs. #}
{% macro _rules(registry) %}
    with live as (select * from {{ ref('int_calibration_live') }}),

    targeted as (
        select cut_offs.*, live.target_precision as target
        from ({{ _records(registry, 'cut_off') }}) as cut_offs
        inner join live on cut_offs.calibrator_id = live.fit_id and live.target_precision is not null
    ),

    guaranteed as ({{ _guaranteed_cut_offs('targeted') }}),

    thresholds as (
        select *
        from (
            select
                live.*,
                kinds.rule,
                guaranteed.n_more,
                guaranteed.calibrator_id is not null as has_cut_offs,
                {%- for name, targeted in [('probability_threshold', 'guaranteed.probability'), ('setting', 'live.target_precision')] %}
                case kinds.rule
                    when 'approve_above' then live.approve_above
                    when 'accept' then live.accept_above
                    when 'reject' then live.reject_below
                    else {{ targeted }}
                end as {{ name }}{{ ',' if not loop.last }}
                {%- endfor %}
            from live
            left join guaranteed on live.fit_id = guaranteed.calibrator_id
            cross join ({{ _literal_values('rule', _rule_names()) }}) as kinds
        ) as every_rule
        where setting is not null
    ),

    cut_offs as (
        select
            rules.calibrator_id,
            rules.rule,
            min(steps.scale_from) as scale_from,
            min(steps.scale_to) as scale_to,
            {{ _lowest_score_reaching('rules.probability_threshold') }} as raw_threshold
        from thresholds as rules
        inner join ({{ _scaled_steps(registry) }}) as steps on rules.calibrator_id = steps.calibrator_id
        where rules.probability_threshold is not null
        group by rules.calibrator_id, rules.rule
    )

    select
        rules.lineage_id,
        rules.scorer,
        rules.scorer_version,
        rules.calibrator_id,
        rules.rule,
        rules.probability_threshold,
        case when not rules.has_offsets then cut_offs.raw_threshold end as raw_threshold,
        case when rules.rule = 'reject' then 1 - rules.setting else rules.setting end as claim,
        rules.n_more,
        rules.has_cut_offs,
        rules.design_effect,
        cut_offs.scale_from,
        cut_offs.scale_to
    from thresholds as rules
    left join cut_offs on {{ _same('rules', 'cut_offs', ['calibrator_id', 'rule']) }}
{% endmacro %}


{% macro _rule_names() %}
    {{ return(['approve_above', 'accept', 'reject', 'target_precision']) }}
{% endmacro %}
