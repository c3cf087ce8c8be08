{%- set all_scorers = scorers() %}
{%- do depend_on_inputs() %}
{%- do check_materializations() %}
{%- do check_columns(all_scorers) if is_building() %}
{%- set forced = forced_refits(all_scorers) %}

{%- set rows = [] %}
{%- for scorer in all_scorers %}
    {%- do rows.append(dict(
        scorer,
        scorer=scorer.name,
        class_name=scorer['class'],
        fit_key=fit_key(scorer),
        sums_key=local_md5(tojson([scorer.segments, scorer.bins, scorer.approve_above])),
        origin='the file ' ~ scorer.file if scorer.file else scorer.model or scorer.source | join('.'),
        is_dated=scorer.scored_at is not none,
        is_forced=scorer.name in forced,
        waived=',' ~ scorer.waive | join(',') ~ ',',
        **cost_thresholds(scorer.costs)
    )) %}
{%- endfor %}

{{ literal_rows({
    'scorer': 'text',
    'parent': 'text',
    'class_name': 'text',
    'origin': 'text',
    'label': 'text',
    'weight': 'text',
    'score_key': 'text',
    'fit_key': 'text',
    'sums_key': 'text',
    'is_dated': 'boolean',
    'is_forced': 'boolean',
    'method': 'text',
    'window_days': 'integer',
    'fit_from': 'date',
    'label_delay_days': 'integer',
    'refit': 'text',
    'replay_from': 'date',
    'monitor_days': 'integer',
    'min_labels': 'integer',
    'max_ece': 'double',
    'waived': 'text',
    'approve_above': 'double',
    'accept_above': 'double',
    'reject_below': 'double',
}, rows) }}
