{# Each scorer that has `fit_days` to sum, from `first_day` to `last_day`, and the least `one_in` among them. #}
{% macro _scorers_to_correct(fit_days) %}
    {% do _depend_on_inputs() %}
    {% set query %}
        select scorer, {{ _iso_date('min(day)') }} as first_day, {{ _iso_date('max(day)') }} as last_day, min(one_in) as one_in
        from ({{ fit_days }}) as fit_days
        where not is_kept
        group by scorer
    {% endset %}
    {{ return(_scorers_with(_rows_of(query, needs=ref('int_calibration_gate_results'))) or [_blank_scorer()]) }}
{% endmacro %}


{# Each scorer once for its watched and once for its other `due_days`, from `first_day` to `last_day`. #}
{% macro _scorers_to_sum(due_days) %}
    {% do _depend_on_inputs() %}
    {% set query %}
        select scorer, is_watched, {{ _iso_date('min(day)') }} as first_day, {{ _iso_date('max(day)') }} as last_day
        from ({{ due_days }}) as due_days
        where has_rows
        group by scorer, is_watched
        order by scorer, is_watched
    {% endset %}
    {{ return(_scorers_with(_rows_of(query, needs=ref('int_calibration_live'))) or [_blank_scorer()]) }}
{% endmacro %}


{# Each of `rows` joined to the settings of its `scorer`. #}
{% macro _scorers_with(rows) %}
    {% set joined = [] %}
    {% for scorer in (_scorers() if rows else []) %}
        {% for row in rows if row.scorer == scorer.name %}
            {% do joined.append(dict(scorer, **row)) %}
        {% endfor %}
    {% endfor %}
    {{ return(joined) }}
{% endmacro %}
