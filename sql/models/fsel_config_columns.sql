-- A config's main settings, typed, for views.
CREATE MACRO main.fsel_config_columns(config) AS {
    'classifier': config['classifier'],
    'selector': coalesce(config['selector'], 'filter'),
    'features': coalesce(config['features'], 'terms'),
    'metric': config['metric'],
    'basis': config['basis'],
    'n': config['n']::INTEGER,
    'k': config['k']::BIGINT,
    'policy': config['policy'],
    'weighting': config['weighting'],
    'c': config['c']::DOUBLE,
    'alpha': config['alpha']::DOUBLE,
    'neighbours': config['neighbours']::INTEGER,
    'settings': list_aggr(
        list_transform(
            map_entries(config), lambda fsel_entry: fsel_entry.key || '=' || fsel_entry.value
        ),
        'string_agg',
        ' '
    )
};
