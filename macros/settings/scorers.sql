{# Every configured scorer, checked and with its defaults. A scorer with `classes` gives one for each class. #}
{% macro scorers() %}
    {% set configured = dbt_calibration.example_scorers() if dbt_calibration.runs_example()
        else var('calibration_scorers', none) or {} %}
    {% if configured is not mapping %}
        {{ exceptions.raise_compiler_error(
            'calibration_scorers must map each scorer\'s name to its settings, not ' ~ configured
        ) }}
    {% endif %}

    {% set result = {} %}
    {% for name, given in configured.items() %}
        {% set settings = dbt_calibration.checked_settings(name | string, given) %}
        {% for class, score in (settings.classes or {none: settings.score}).items() %}
            {% set full_name = name | string if class is none else name ~ '.' ~ class %}
            {% if full_name in result %}
                {{ dbt_calibration.refuse(full_name, 'another scorer or class has the same name. Rename one.') }}
            {% endif %}
            {% set scorer = dict(settings, name=full_name, parent=name | string, score=score | string) %}
            {% do scorer.update({'class': class, 'score_key': local_md5(scorer.score.split() | join(' '))}) %}
            {% do result.update({full_name: scorer}) %}
        {% endfor %}
    {% endfor %}
    {{ return(result.values() | list) }}
{% endmacro %}


{# Changes whenever a setting that affects the fit or its gates does. #}
{% macro fit_key(scorer) %}
    {% set values = [] %}
    {% for key in [
        'model', 'source', 'file', 'id', 'label', 'positive_label', 'scored_at', 'version', 'weight',
        'where', 'tuned_on', 'holdout', 'method', 'window_days', 'fit_from', 'label_delay_days', 'min_labels',
        'max_ece', 'bins', 'waive', 'date_format', 'decimal_separator',
    ] %}
        {% do values.append(scorer[key]) %}
    {% endfor %}
    {{ return(local_md5(tojson(values))) }}
{% endmacro %}


{% macro refuse(scorer_name, problem) %}
    {{ exceptions.raise_compiler_error("Calibration scorer '" ~ scorer_name ~ "': " ~ problem) }}
{% endmacro %}


{% macro stated_limit(name) %}
    {{ return({'bins': 200, 'segment_values': 2000, 'replayed_refits': 600, 'file_columns': 1000}[name]) }}
{% endmacro %}


{% macro gate_names() %}
    {{ return(
        ['valid_input', 'enough_labels', 'coverage', 'has_signal', 'monotonic', 'auc_unchanged', 'recount', 'ece']
    ) }}
{% endmacro %}
