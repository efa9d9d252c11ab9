DETACH {{ catalog }};
