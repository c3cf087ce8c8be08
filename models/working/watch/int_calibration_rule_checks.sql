with rules as ({{ _rules(_registry()) }}),

rule_sums as ({{ _rule_sums() }}),

decided as (
    select
        rules.*,
        case rules.rule
            {%- for rule in _rule_names() %}
            when '{{ rule }}' then {{ _has_bit('sums.rules_met', loop.index0) }}
            {%- endfor %}
        end as is_met,
        sums.is_recent,
        sums.is_settled,
        sums.is_settled and sums.is_unseen_by_fit as is_unseen,
        sums.n_scored,
        sums.n_labelled as n,
        sums.w,
        sums.ww * rules.design_effect as ww,
        case when rules.rule = 'reject' then sums.w - sums.wy else sums.wy end as w_right
    from rules
    left join rule_sums as sums on rules.calibrator_id = sums.calibrator_id
),

summed as (
    {%- set per_rule = 'lineage_id, scorer, scorer_version, calibrator_id, rule, probability_threshold, raw_threshold' %}
    select
        {{ per_rule }},
        {%- for name in ['claim', 'n_more'] %}
        max({{ name }}) as {{ name }},
        {%- endfor %}
        count(case when has_cut_offs then 1 end) > 0 as has_cut_offs,
        sum(case when is_met then n_scored else 0 end) / nullif(sum(n_scored), 0) as share,
        sum(case when is_unseen then w_right end) as w_wanted,
        {%- for prefix, condition in [('', 'is_met and is_unseen'),
            ('recent_', 'is_met and is_unseen and is_recent')] %}
        {%- for name in ['n', 'w', 'ww', 'w_right'] %}
        sum(case when {{ condition }} then {{ name }} else 0 end) as {{ prefix }}{{ name }},
        {%- endfor %}
        {%- endfor %}
        sum(case when is_met and is_recent then n_scored else 0 end) as n_met_lately,
        sum(case when is_met and is_recent and is_settled then n else 0 end) as n_labelled_lately
    from decided
    group by {{ per_rule }}
),

-- The check runs every day, so it asks for three standard errors.
judged as (
    select
        *,
        w_right / nullif(w, 0) as precision_observed,
        recent_w_right / nullif(recent_w, 0) as precision_recent,
        {{ _wilson('w_right', 'w', 'ww', 3) }} < claim as fails_overall,
        {{ _wilson('recent_w_right', 'recent_w', 'recent_ww', 3) }} < claim as fails_lately
    from summed
)

select
    {{ per_rule }},
    share,
    cast(n as bigint) as n_labelled,
    precision_observed,
    {{ _wilson('w_right', 'w', 'ww', -1.96) }} as precision_lower,
    precision_recent,
    {%- set status %}
    case
        when probability_threshold is null then 'unguaranteed'
        when fails_overall or fails_lately then 'failing'
        when n_met_lately > 0 and n_labelled_lately = 0 then 'unlabelled'
        else 'ok'
    end
    {%- endset %}
    {{ _as_text(status) }} as status,
    w_right / nullif(w_wanted, 0) as recall,
    case
        when probability_threshold is null then
            'no cut-off is sure to be right ' || {{ _percent('claim') }} || ' of the time, as target_precision asks: ' || case
                when not has_cut_offs then 'the live calibrator is older than that setting, so wait for the next refit'
                when n_more is null then 'even the highest scores fall short, so more labels are unlikely to help'
                else 'about ' || {{ _whole('10 * ceil(n_more / 10)') }} || ' more labels to judge by might find one'
            end
        when fails_overall or fails_lately then
            'the rule ' || rule || ' claims ' || {{ _percent('claim') }} || ', but only '
            || {{ _percent('case when fails_lately then precision_recent else precision_observed end') }} || ' of '
            || {{ _whole('case when fails_lately then recent_n else n end') }}
            || ' labelled rows that met it were right: stop acting on it, and refit with fit_from at the change'
        when n_met_lately > 0 and n_labelled_lately = 0 then
            'none of the ' || {{ _whole('n_met_lately') }} || ' recent rows that met the rule ' || rule
            || ' has a label, so nothing checks it: label an audit sample of them, and set weight'
    end as message
from judged
