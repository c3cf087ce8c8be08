{# A dict of scorer, scorer_version and calibrator_id for each pin that applies, checked against the history. #}
{% macro checked_pins(registry) %}
    {% set pinned = dbt_calibration.scorers() | selectattr('pin') | list %}
    {% set promotions = dbt_calibration.rows_of(
        registry, 'select scorer, scorer_version, score_key, calibrator_id from ' ~ registry
            ~ " where event = 'promote' order by event_no"
    ) if pinned else [] %}

    {% set pins = {} %}
    {% for name, family in pinned | groupby('parent', case_sensitive=true) if execute %}
        {% set pin = family[0].pin %}
        {% set own = promotions | selectattr('scorer', 'in', family | map(attribute='name') | list) | list %}
        {% set usable = own | selectattr('score_key', 'in', family | map(attribute='score_key') | list) | list %}
        {% if not own %}
            {% do log("Calibration scorer '" ~ name ~ "' has no history here, so its `pin` is ignored.", info=true) %}
        {% endif %}

        {% for id in dbt_calibration.pinned_ids(pin) if own %}
            {% set found = (usable | selectattr('calibrator_id', '==', id) | list or [none])[0] %}
            {% if not found %}
                {{ dbt_calibration.refuse(name,
                    '`pin` names ' ~ id
                        ~ ', which is not a calibrator promoted for this scorer and score. The newest that are: '
                    ~ (usable[-10:] | map(attribute='calibrator_id') | join(', ') or 'none') ~ '.'
                ) }}
            {% endif %}
            {% set version = (pin | list)[loop.index0] | string if pin is mapping else found.scorer_version %}
            {% if version != found.scorer_version %}
                {{ dbt_calibration.refuse(
                    name, '`pin` gives ' ~ id ~ " for version '" ~ version ~ "', but it was fitted on '"
                    ~ found.scorer_version ~ "'."
                ) }}
            {% elif (found.scorer, version) in pins %}
                {{ dbt_calibration.refuse(name, "`pin` names two calibrators for version '" ~ version ~ "'.") }}
            {% endif %}
            {% do pins.update({(found.scorer, version): found}) %}
        {% endfor %}
    {% endfor %}
    {{ return(pins.values() | list) }}
{% endmacro %}
