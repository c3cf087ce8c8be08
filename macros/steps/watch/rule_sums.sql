{#
    Rules are judged from the daily sums, whose `rules_met` has a bit for each. A rule is a cut-off on the raw score
    or, if the scorer has offsets, on the probability that the live calibrator gives.
#}

{# One row per scorer and version, with the cut-offs of its `rules` side by side. #}
{% macro _rule_cut_offs(rules) %}
    select
        scorer as rule__scorer,
        scorer_version as rule__version,
        {%- for rule in _rule_names() %}
        {%- for scale in ['raw', 'probability'] %}
        coalesce(max(case when rule = '{{ rule }}' then {{ scale }}_threshold end), {{ _double_literal('inf') }}) as {{ rule }}__{{ scale }},
        {%- endfor %}
        {%- endfor %}
        max(scale_from) as rule__scale_from,
        max(scale_to) as rule__scale_to
    from {{ rules }}
    group by scorer, scorer_version
{% endmacro %}


{# A scorer's rows from its `first_day` to its `last_day`, with `rules_met`. #}
{% macro _ruled_rows(scorer, serving, cut_offs) %}
    {%- set value, scale = ['live_probability', 'probability'] if scorer.terms else ['score', 'raw'] %}
    {%- set conditions = [] %}
    {%- for rule in _rule_names() %}
        {%- set is_set = scorer.get(rule, scorer.costs) %}
        {%- do conditions.append('%s %s %s__%s' % (value, '<' if rule == 'reject' else '>=', rule, scale) if is_set else 'false') %}
    {%- endfor %}
    select /*+ broadcast(cut_offs) */
        scored.*,
        case when not {{ _is_off_scale('score', prefix='rule__') }} then {{ _as_bits(conditions) }} end as rules_met
    from (
        select scorer_rows.*{{ ', ' ~ _served_probability(scorer, 'raw_score') ~ ' as live_probability' if scorer.terms }}
        from ({{ _scorer_rows(scorer, scorer.first_day, scorer.last_day) }}) as scorer_rows
        {{ _join_served_steps(scorer, serving, 'raw_score', 'scorer_version' if scorer.version) if scorer.terms }}
    ) as scored
    left join {{ cut_offs }} as cut_offs on rule__scorer = {{ _text_literal(scorer.name) }} and scored.scorer_version = rule__version
{% endmacro %}


{# One row per live calibrator and kind of row in the days that its rules are judged on. #}
{% macro _rule_sums() %}
    {%- do ref('int_calibration_new_sums') %}
    select
        calibrator_id, rules_met, is_recent, is_settled, is_unseen_by_fit,
        {{ _totals(['n_scored', 'n_labelled', 'w', 'ww', 'wy']) }}
    from (
        select
            live.calibrator_id,
            sums.rules_met,
            coalesce(sums.day > live.mature_to - live.monitor_days and sums.day <= live.mature_to, true) as is_recent,
            coalesce(sums.day <= live.mature_to, true) as is_settled,
            coalesce(sums.day >= live.judged_from, false) or (sums.is_holdout and coalesce(sums.day <= live.window_to, true))
                as is_unseen_by_fit,
            sums.n_served + sums.n_off_scale as n_scored,
            sums.n_labelled, sums.w, sums.ww, sums.wy
        from ({{ _stored_sums() }}) as sums
        inner join {{ ref('int_calibration_live').render() }} as live on {{ _same('sums', 'live', ['lineage_id', 'rules_key']) }}
        where sums.segment_name = '' and case when live.is_dated then sums.day between live.window_from and live.as_of else sums.day is null end
    ) as days
    group by calibrator_id, rules_met, is_recent, is_settled, is_unseen_by_fit
{% endmacro %}
