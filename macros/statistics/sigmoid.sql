{#
    The feature that a sigmoid is linear in: the log-odds of a score that lies in [0, 1], or else the score.
    These read a window's `is_probability`, `fit_min` and `fit_max`.
#}

{% macro sigmoid_feature(score) -%}
    case
        when is_probability then {{ dbt_calibration.logit(dbt_calibration.clamp(score, '1e-9', '1 - 1e-9')) }}
        else {{ score }}
    end
{%- endmacro %}


{# The feature, scaled to run from 0 to 1 over the fitted range. It reads `feature_min` and `feature_max`. #}
{% macro scaled_feature(score) -%}
    coalesce({{ dbt_calibration.flush_tiny(
        '(' ~ dbt_calibration.sigmoid_feature(score) ~ ' - feature_min) / nullif(feature_max - feature_min, 0)'
    ) }}, 0)
{%- endmacro %}


{# The fitted probability. It also reads `intercept` and `slope`. #}
{% macro sigmoid_at(score) -%}
    {{ dbt_calibration.logistic('intercept + slope * ' ~ dbt_calibration.scaled_feature(score)) }}
{%- endmacro %}
